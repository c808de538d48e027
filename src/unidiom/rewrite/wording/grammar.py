"""What a language must say about putting a paraphrase in a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.rewrite.uses import Use


@dataclass(frozen=True)
class Wording:
    """A paraphrase in one form, with its slots filled. Capitals are not yet the sentence's."""

    phrase: str
    edits: tuple[Edit, ...] = ()  # of words outside the use that change with it, as an article or a verb may
    without_object: str = ""  # the phrase, if it ends in an object that was a filler: "betrayed" her

    def around(self, use: Use) -> tuple[str, str]:
        """The sentence before the use and after it, with the edits made."""

        def edited(start: int, end: int) -> str:
            own = ((a - start, b - start, new) for a, b, new in self.edits if start <= a < end)
            return applied(use.context.text[start:end], own)

        return edited(use.bounds[0], use.span[0]), edited(use.span[1], use.bounds[1])


class Grammar:
    """Serves any language, by inflecting nothing: only the form that was listed is replaced."""

    def allows(self, use: Use, sense: Sense) -> bool:
        """Whether these words could have this sense at all. If not, they are not even glossed."""
        return not (use.inflected or use.inserted or use.is_reordered)

    def wordings(self, use: Use, sense: Sense, paraphrase: str) -> Iterator[Wording]:
        """Each form that the paraphrase could take here, for the masked LM to choose among. Maybe none."""
        if not use.fillers:
            yield Wording(paraphrase)
