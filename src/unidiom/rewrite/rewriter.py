"""From passages of prose to changes: find the uses, judge them, and word those that are idiomatic."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from unidiom.lm.judging.judge import judge_of, reader_of
from unidiom.rewrite.dictionaries.dictionary import layered, lexicon_senses
from unidiom.rewrite.documents.document import Change, Offer
from unidiom.rewrite.documents.edits import edits_between
from unidiom.rewrite.judging.deciding import Decision, case_of, decide
from unidiom.rewrite.judging.finding import Found, Interpretation, UseFinder
from unidiom.rewrite.judging.threshold import THRESHOLD, checked_threshold
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.capitals import with_capitals
from unidiom.rewrite.wording.choosing import Choice, Paraphrases, choose
from unidiom.rewrite.wording.grammar import Wording
from unidiom.text.languages import language_of

if TYPE_CHECKING:
    from unidiom.paraphrase.lexicon import Lexicon

_USES_AT_ONCE = 64
_PASSAGES_AT_ONCE = 512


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
        self.lang = self._language.code
        self._rules = rules_of(self._language.code)
        self._judge = judge_of(self.lang)
        senses = layered(self._language.code, add, ignore, lexicon_senses(lexicon) if lexicon else None)
        self._find = UseFinder(senses, self._language, self._rules.grammar, self._rules.parse(device))

    def changes(
        self, passages: Iterable[str], threshold: float = THRESHOLD, quotations: bool = True
    ) -> Iterator[list[Change]]:
        """One list a passage. While uses wait to be judged, it reads ahead to fill a batch.

        Without `quotations`, the uses in them are not even judged.
        """
        checked_threshold(threshold)
        waiting: list[list[Found]] = []
        count = 0
        for passage in passages:
            waiting.append([each for each in self._find(passage) if quotations or not each.is_quoted])
            count += len(waiting[-1])
            if not 0 < count < _USES_AT_ONCE or len(waiting) == _PASSAGES_AT_ONCE:
                yield from self._decided(waiting, threshold)
                waiting, count = [], 0
        yield from self._decided(waiting, threshold)

    def _decided(self, passages: list[list[Found]], threshold: float) -> Iterator[list[Change]]:
        found = [each for passage in passages for each in passage]
        batches = (found[start : start + _USES_AT_ONCE] for start in range(0, len(found), _USES_AT_ONCE))
        changes = (change for batch in batches for change in self._changes(batch, threshold))
        for passage in passages:
            yield [change for _ in passage if (change := next(changes))]

    def _changes(self, batch: Sequence[Found], threshold: float) -> Iterator[Change | None]:
        self.judged += len(batch)
        reader = reader_of(self._judge.model, self._device)
        batch = list(map(self._narrowed, batch))
        verdicts = self._judge(reader, [case_of(found, self._rules.grammar) for found in batch])
        decisions = [decide(*each, threshold) for each in zip(batch, verdicts, strict=True)]
        meant = [each.ranked for each in decisions if each.confidence >= threshold]
        choices = iter(choose(reader, [(ranked[0][0], self._options(ranked)) for ranked in meant]))
        for decision in decisions:
            yield self._change(decision, next(choices)) if decision.confidence >= threshold else None

    def _narrowed(self, found: Found) -> Found:
        if not self._lexicon or len(found.interpretations) == 1:
            return found
        from unidiom.rewrite.judging.lexicons import nearest_sense

        return replace(
            found, interpretations=nearest_sense(self._lexicon, self._device, found.interpretations)
        )

    def _options(self, ranked: Sequence[Interpretation]) -> list[Paraphrases]:
        """For each sense, the forms of each paraphrase that grammar allows here."""
        senses = []
        for use, sense in ranked:
            forms = (tuple(self._rules.grammar.wordings(use, sense, each)) for each in sense.paraphrases)
            senses.append(tuple(filter(None, forms)))
        return senses

    def _change(self, decision: Decision, choice: Choice | None) -> Change:
        use, sense = decision.ranked[0]
        wording, fits, others = choice or Choice(Wording(sense.paraphrases[0]), False)
        offers = tuple(dict.fromkeys(self._offer(use, each) for each in (wording, *others))) if choice else ()
        return Change(
            expression=use.context.expression,
            spans=use.context.spans,
            paraphrase=wording.without_object or wording.phrase,
            confidence=round(decision.confidence, 3),
            headword=use.headword,
            edits=offers[0].edits if fits and decision.may_replace else (),
            meaning=wording.phrase,
            gloss_at=use.span[1],
            offers=offers,
        )

    def _offer(self, use: Use, wording: Wording) -> Offer:
        before, after = wording.around(use)
        phrase = with_capitals(wording.phrase, use, self._language.function_words)
        if use.before[:1].isupper() and not before:  # a word that went had opened the sentence
            phrase = phrase[0].upper() + phrase[1:]
        edits = edits_between(use.before + use.written, before + phrase, use.bounds[0])
        return Offer(wording.phrase, edits + edits_between(use.after, after, use.span[1]))
