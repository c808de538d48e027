"""From passages of prose to changes: find the uses, judge them, and word those that are idiomatic."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from sentencex import get_sentence_boundaries

from unidiom.errors import UnidiomError
from unidiom.find.finder import Finder
from unidiom.find.seeds import Seed
from unidiom.rewrite.capitals import with_capitals
from unidiom.rewrite.dictionary import Sense, layered, lexicon_senses
from unidiom.rewrite.edits import Edit, edits_between
from unidiom.rewrite.grammar import Wording
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.quotations import quoted_spans
from unidiom.rewrite.reading import GLOSS
from unidiom.rewrite.threshold import THRESHOLD
from unidiom.rewrite.uses import Use, use_of
from unidiom.text.languages import language_of
from unidiom.text.spans import Span
from unidiom.text.tokens import Lemmatizer

if TYPE_CHECKING:
    from unidiom.lm.reader import Reader
    from unidiom.paraphrase.lexicon import Lexicon
    from unidiom.rewrite.judge import Judge

_USES_AT_ONCE = 64
_PASSAGES_AT_ONCE = 512
_LINE_BREAK = re.compile(r"[ \t]*(?:\r\n|[\r\n])\s*")
_OBJECT = "\ufffc"  # stands for what is not prose, such as inline code


@dataclass(frozen=True)
class Change:
    """An idiomatic use. It has no `edits` in a quotation, or where no replacement would be grammatical."""

    expression: str  # as written
    spans: tuple[Span, ...]
    paraphrase: str  # inflected to suit the sentence
    confidence: float  # the probability that the use is idiomatic
    headword: str
    edits: tuple[Edit, ...]
    meaning: str  # for a gloss: the paraphrase, with its object
    gloss_at: int


@dataclass(frozen=True)
class _Found:
    use: Use
    senses: Sequence[Sense]
    is_quoted: bool


def checked_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise UnidiomError(f"the threshold must be from 0 to 1, not {threshold}")
    return threshold


class Rewriter:
    """Its model loads when a use first needs judging. With a `lexicon`, the language is that lexicon's."""

    def __init__(
        self,
        lexicon: "str | Path | Lexicon | None" = None,
        device: str = "auto",
        *,
        lang: str = "en",
        add: Iterable[str | Path] = (),
        ignore: Iterable[str] = (),
    ) -> None:
        if isinstance(lexicon, str | Path):
            from unidiom.paraphrase.lexicon import Lexicon

            lexicon = Lexicon.load(lexicon)
        self.judged = 0  # uses, so far
        self._lexicon, self._device = lexicon, device
        self._language = language_of(lexicon.settings.lang if lexicon else lang)
        code = self._language.code
        self._rules = rules_of(code)
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        for sense in layered(code, add, ignore, lexicon_senses(lexicon) if lexicon else None):
            self._senses[sense.expression].append(sense)
        lemmatize = Lemmatizer(self._language)
        self._seeds = {headword: Seed.parse(headword, self._language, lemmatize) for headword in self._senses}
        self._finder = Finder(self._seeds.values(), code)

    def changes(
        self, passages: Iterable[str], threshold: float = THRESHOLD, quotations: bool = True
    ) -> Iterator[list[Change]]:
        """One list a passage. While uses wait to be judged, it reads ahead to fill a batch.

        Without `quotations`, the uses in them are not even judged.
        """
        checked_threshold(threshold)
        waiting: list[list[_Found]] = []
        count = 0
        for passage in passages:
            waiting.append([each for each in self._uses(passage) if quotations or not each.is_quoted])
            count += len(waiting[-1])
            if not 0 < count < _USES_AT_ONCE or len(waiting) == _PASSAGES_AT_ONCE:
                yield from self._decided(waiting, threshold)
                waiting, count = [], 0
        yield from self._decided(waiting, threshold)

    def _uses(self, passage: str) -> list[_Found]:
        """Of overlapping uses, the longest: no part of "a shot in the dark" means "in the dark"."""
        text = _LINE_BREAK.sub(_unwrapped, passage).replace(_OBJECT, "|")
        if not (matches := self._finder(text)):
            return []
        sentences = [
            (s["start_index"], s["end_index"]) for s in get_sentence_boundaries(self._language.code, text)
        ]
        candidates = []
        for match in matches:
            sentence = sentences[max(0, bisect_right(sentences, (match.context.start, len(text))) - 1)]
            if use := use_of(match, self._seeds[match.seed], sentence, self._language):
                senses = [
                    sense for sense in self._senses[match.seed] if self._rules.grammar.allows(use, sense)
                ]
                candidates += [(use, senses)] if senses else []
        candidates.sort(key=lambda each: _precedence(each[0]))
        taken, quoted, found = bytearray(len(text)), bytearray(len(text)), []
        for start, end in quoted_spans(text):
            quoted[start:end] = b"\1" * (end - start)
        for use, senses in candidates:
            start, end = use.span
            if not any(taken[start:end]):
                gloss = GLOSS.match(text, end)
                end = gloss.end() if gloss else end
                taken[start:end] = (b"\2" if gloss else b"\1") * (end - start)
                if senses[0].paraphrases and use.is_running_text and not gloss:
                    found.append(_Found(use, senses, bool(quoted[start])))
        return sorted(
            (each for each in found if taken[each.use.span[0]] == 1), key=lambda each: each.use.span
        )

    def _decided(self, passages: list[list[_Found]], threshold: float) -> Iterator[list[Change]]:
        found = [each for passage in passages for each in passage]
        changes = (
            change
            for start in range(0, len(found), _USES_AT_ONCE)
            for change in self._changes(found[start : start + _USES_AT_ONCE], threshold)
        )
        for passage in passages:
            yield [change for _ in passage if (change := next(changes))]

    def _changes(self, found: list[_Found], threshold: float) -> list[Change | None]:
        from unidiom.rewrite.choosing import Option, choose

        self.judged += len(found)
        reader = _reader(self._judge.model, self._device)
        confidences = self._judge(reader, [each.use.sentence for each in found])
        offers = {
            index: [
                Option(each.use, forms)
                for sense in self._likely_senses(each.use, each.senses)
                for paraphrase in sense.paraphrases
                if (forms := list(self._rules.grammar.wordings(each.use, sense, paraphrase)))
            ]
            for index, each in enumerate(found)
            if confidences[index] >= threshold
        }
        worded = {index: offer for index, offer in offers.items() if offer}
        chosen = dict(zip(worded, choose(reader, list(worded.values())), strict=True))
        return [
            self._change(each, chosen.get(index), float(confidences[index])) if index in offers else None
            for index, each in enumerate(found)
        ]

    def _change(self, found: _Found, wording: Wording | None, confidence: float) -> Change:
        use, edits = found.use, ()
        meaning = wording.phrase if wording else found.senses[0].paraphrases[0]
        if wording and not found.is_quoted:
            before = use.before if wording.before is None else wording.before
            phrase = with_capitals(meaning, use, self._language.function_words)
            if use.before[:1].isupper() and not before:  # its article opened the sentence
                phrase = phrase[0].upper() + phrase[1:]
            edits = edits_between(use.before + use.written, before + phrase, use.bounds[0])
        context = use.context
        return Change(
            context.expression,
            context.spans,
            meaning,
            round(confidence, 3),
            use.headword,
            edits,
            meaning,
            use.span[1],
        )

    @cached_property
    def _likely_senses(self) -> Callable[[Use, Sequence[Sense]], Sequence[Sense]]:
        if not self._lexicon:
            return lambda _, senses: senses
        from unidiom.rewrite.lexicons import NearestSense

        return NearestSense(self._lexicon, self._device)

    @cached_property
    def _judge(self) -> "Judge":
        from unidiom.rewrite.judge import Judge

        return Judge.load(self._rules.judge)


def _unwrapped(space: re.Match[str]) -> str:
    """A single line break becomes spaces, so that offsets stay. A blank line still parts sentences."""
    return space[0] if len(space[0].splitlines()) > 2 or space[0].count("\n") > 1 else " " * len(space[0])


def _precedence(use: Use) -> tuple[int, ...]:
    empty = sum(not filler for _, filler in use.fillers)
    return -len(use.words), use.is_reordered, len(use.inserted), empty, len(use.inflected), -len(use.fillers)


@lru_cache(maxsize=1)
def _reader(model: str, device: str) -> "Reader":
    """Rewriters share their model."""
    from unidiom.lm.reader import Reader

    return Reader(model, device)
