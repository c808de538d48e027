"""Score a shipped judge on idioms that it has not seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from unidiom.evaluate.bootstrap import Score, resampled_weights
from unidiom.evaluate.idiomaticity import Example
from unidiom.experiments.rewriting.examples import cases_of, unseen_uses
from unidiom.experiments.scores import row_of, write_scores
from unidiom.lm.hub import short_name
from unidiom.lm.judging.judge import Judge, judge_of, reader_of

_BINS = 10


def score_judge(out: str, files: Mapping[str, str], lang: str, uses: int | None, seed: int) -> None:
    judge = judge_of(lang)
    rows = [
        row | {"benchmark": benchmark, "split": split}
        for (benchmark, split), examples in unseen_uses(files, lang, uses, seed).items()
        for row in _rows(judge, examples, lang, seed)
    ]
    write_scores(out, rows, lang=lang, model=short_name(judge.model))


def _rows(judge: Judge, examples: Sequence[Example], lang: str, seed: int) -> list[dict[str, Any]]:
    cases = cases_of(examples, lang)
    verdicts = judge(reader_of(judge.model, "auto"), cases, compare=False)
    chances = np.array([1 - verdict.literal - verdict.mentioned for verdict in verdicts])
    listed = np.array([bool(case.meanings) for case in cases])
    gold = np.array([example.is_idiomatic for example in examples])
    weights = resampled_weights([example.idiom for example in examples], seed)
    size = {"uses": len(examples), "idioms": len({example.idiom for example in examples}), "seed": seed}
    settings = {"model": short_name(judge.model), "layer": judge.layer, **size}
    return [
        row_of("Always idiomatic (control)", "Macro F1", macro_f1(gold, np.ones_like(gold), weights), **size),
        row_of(
            "Idiomatic if in the dictionary (control)", "Macro F1", macro_f1(gold, listed, weights), **size
        ),
        row_of("The judge", "Macro F1", macro_f1(gold, chances >= 0.5, weights), **settings),
        row_of("The judge", "Calibration error", calibration_error(gold, chances, weights), **settings),
    ]


def macro_f1(gold: np.ndarray, said: np.ndarray, weights: np.ndarray) -> Score:
    agreed = [weights @ (gold & said), weights @ (~gold & ~said)]
    wrong = weights @ (gold != said)
    with np.errstate(invalid="ignore"):
        return Score(100 * np.mean([2 * each / (2 * each + wrong) for each in agreed], axis=0))


def calibration_error(gold: np.ndarray, chances: np.ndarray, weights: np.ndarray) -> Score:
    """How far, on average, the confidence in a bin is from its share of idiomatic uses."""
    bins = np.minimum(chances * _BINS, _BINS - 1).astype(int)[:, None] == np.arange(_BINS)
    return Score(100 * np.abs(weights @ (bins * (chances - gold)[:, None])).sum(1) / weights.sum(1))
