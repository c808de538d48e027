"""Each language's grammar and parser. The parser reads the judge's masked LM, which also chooses wordings."""

from dataclasses import dataclass
from pathlib import Path

from unidiom.lm.judging.judge import reader_of
from unidiom.rewrite.syntax.parser import PARSERS, Parser
from unidiom.rewrite.wording.english.grammar import English
from unidiom.rewrite.wording.grammar import Grammar
from unidiom.rewrite.wording.portuguese import Portuguese


@dataclass(frozen=True)
class Rules:
    grammar: Grammar
    parser: Path

    def parse(self, device: str = "auto") -> Parser:
        return Parser(self.parser, lambda model: reader_of(model, device))


_RULES = {
    "en": Rules(English(), PARSERS / "en.safetensors"),
    "pt": Rules(Portuguese(), PARSERS / "pt.safetensors"),
}
_ANY_OTHER = Rules(Grammar(), PARSERS / "pt.safetensors")  # its model is multilingual


def rules_of(code: str) -> Rules:
    return _RULES.get(code, _ANY_OTHER)
