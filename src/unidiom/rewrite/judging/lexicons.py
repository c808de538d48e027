"""A lexicon knows the contexts of each sense, which a dictionary does not."""

from unidiom.lm.models import Models
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.rewrite.judging.finding import Interpretation
from unidiom.text.spans import Context


def nearest_sense(
    lexicon: Lexicon, device: str, rivals: tuple[Interpretation, ...]
) -> tuple[Interpretation, ...]:
    """The one whose sense `paraphrase` would take for this sentence; all, if that is none of them."""
    use = rivals[0][0]
    if use.headword not in lexicon.entries:
        return rivals
    sentence = Context.from_parts(use.before, use.headword, use.after)
    (result,) = retrieve(lexicon, Models.of(lexicon.settings, device), [sentence])
    texts = [paraphrase.text for paraphrase in result.paraphrases]
    nearest = [each for each in rivals if set(each[1].paraphrases) <= set(texts)]
    return tuple(sorted(nearest, key=lambda each: texts.index(each[1].paraphrases[0]))[:1]) or rivals
