"""How many of a benchmark's idiomatic and literal uses `rewrite` changes."""

from collections.abc import Mapping, Sequence

from unidiom.evaluate.bootstrap import percentage
from unidiom.experiments.rewriting.examples import unseen_uses
from unidiom.experiments.scores import row_of, write_scores
from unidiom.rewrite.judging.threshold import THRESHOLD
from unidiom.rewrite.rewriter import Change, Rewriter
from unidiom.text.spans import Context

_LOWER = 0.5


def score_changes(out: str, files: Mapping[str, str], lang: str, uses: int | None, seed: int) -> None:
    """`rewrite` gets the whole sentence, and is not told where the idiom is."""
    (benchmark, split), unseen = next(iter(unseen_uses(files, lang, uses, seed).items()))
    found = Rewriter(lang=lang).changes((use.text for use in unseen), threshold=0)
    changes = [_on(use.context, own) for use, own in zip(unseen, found, strict=True)]
    systems = {
        "rewrite": lambda change: change.confidence >= THRESHOLD and change.edits,
        f"rewrite --threshold {_LOWER}": lambda change: change.confidence >= _LOWER and change.edits,
        "rewrite --gloss": lambda change: change.confidence >= THRESHOLD,
        "rewrite --threshold 0 (control: no judge)": lambda change: change.edits,
        "rewrite --gloss --threshold 0 (control: all that is found)": lambda _: True,
    }
    rows = []
    for method, counts in systems.items():
        for measure, label in (("Idiomatic uses changed", True), ("Literal uses changed", False)):
            own = [
                (use, each) for use, each in zip(unseen, changes, strict=True) if use.is_idiomatic == label
            ]
            share = percentage([any(map(counts, each)) for _, each in own], [u.idiom for u, _ in own], seed)
            rows.append(row_of(method, measure, share, uses=len(own), threshold=THRESHOLD, seed=seed))
    write_scores(out, rows, benchmark=benchmark, split=split, lang=lang)


def _on(use: Context, changes: Sequence[Change]) -> list[Change]:
    return [change for change in changes if change.spans[0][0] < use.end and change.spans[-1][1] > use.start]
