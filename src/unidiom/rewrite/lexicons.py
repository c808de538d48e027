"""A lexicon knows the contexts of each sense, which a dictionary does not."""

from collections.abc import Sequence

from unidiom.lm.models import Models
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.rewrite.dictionary import Sense
from unidiom.rewrite.uses import Use
from unidiom.text.spans import Context


class NearestSense:
    def __init__(self, lexicon: Lexicon, device: str) -> None:
        self._lexicon = lexicon
        self._models = Models.of(lexicon.settings, device)

    def __call__(self, use: Use, senses: Sequence[Sense]) -> Sequence[Sense]:
        """The sense that `paraphrase` would take for this sentence, if it is among `senses`; else all."""
        if len(senses) == 1 or use.headword not in self._lexicon.entries:
            return senses
        sentence = Context.from_parts(use.before, use.headword, use.after)
        (result,) = retrieve(self._lexicon, self._models, [sentence])
        texts = [paraphrase.text for paraphrase in result.paraphrases]
        nearest = [sense for sense in senses if set(sense.paraphrases) <= set(texts)]
        return sorted(nearest, key=lambda sense: texts.index(sense.paraphrases[0]))[:1] or senses
