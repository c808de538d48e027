"""From the judge's probabilities to what is done with a use."""

from typing import NamedTuple

from unidiom.lm.judging.evidence import Case, Meaning
from unidiom.lm.judging.judge import Verdict
from unidiom.rewrite.judging.finding import Found, Interpretation
from unidiom.rewrite.judging.threshold import THRESHOLD
from unidiom.rewrite.wording.grammar import Grammar

# With these odds in its favour, a listed term misses the default threshold only if "literal" meets it.
_LISTED_ODDS = (THRESHOLD / (1 - THRESHOLD)) ** 2


class Decision(NamedTuple):
    confidence: float
    ranked: list[Interpretation]  # the likeliest first
    may_replace: bool


def case_of(found: Found, grammar: Grammar) -> Case:
    forms: dict[Meaning, list[str]] = {sense.paraphrases: [] for _, sense in found.interpretations}
    for use, sense in found.interpretations:
        forms[sense.paraphrases] += (
            form.phrase for form in grammar.wordings(use, sense, sense.paraphrases[0])
        )
    inflected = tuple((own or meaning)[0] for meaning, own in forms.items())
    return Case(found.use.sentence, found.use.headword, tuple(forms), inflected)


def decide(found: Found, verdict: Verdict, threshold: float) -> Decision:
    """Words are replaced only by a meaning that is likelier than all the others together."""
    meanings = dict.fromkeys(sense.paraphrases for _, sense in found.interpretations)
    chances = dict(zip(meanings, verdict.meanings, strict=True))
    ranked = sorted(found.interpretations, key=lambda each: -chances[each[1].paraphrases])
    confidence = sum(verdict.meanings)
    is_clear = 2 * max(verdict.meanings) >= confidence >= min(threshold, 0.5)
    if ranked[0][1].is_listed:  # so it may be reported, and yet be too doubtful to replace
        favoured = _LISTED_ODDS * (1 - verdict.literal)
        confidence = favoured / (favoured + verdict.literal)
    return Decision(confidence, ranked, is_clear and not (found.is_quoted or found.is_extended))
