"""Each language's grammar and judge. The judge names the masked LM, which also chooses the wordings."""

from dataclasses import dataclass
from pathlib import Path

from unidiom.rewrite.wording.english.grammar import English
from unidiom.rewrite.wording.grammar import Grammar
from unidiom.rewrite.wording.portuguese import Portuguese

JUDGES = Path(__file__).with_name("judging") / "judges"


@dataclass(frozen=True)
class Rules:
    grammar: Grammar
    judge: Path
    never_literal: frozenset[str] = frozenset()  # the judge doubts "think tank", whose words are concrete


def _listed(name: str) -> frozenset[str]:
    lines = (JUDGES / name).read_text(encoding="utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


_RULES = {
    "en": Rules(English(), JUDGES / "en.json", _listed("en-never-literal.txt")),
    "pt": Rules(Portuguese(), JUDGES / "pt.json"),
}
_ANY_OTHER = Rules(Grammar(), JUDGES / "pt.json")  # its model is multilingual


def rules_of(code: str) -> Rules:
    return _RULES.get(code, _ANY_OTHER)
