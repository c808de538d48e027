"""Fit a language's judge of idiomatic against literal use."""

from collections.abc import Mapping

from unidiom.evaluate.idiomaticity import read_magpie, read_task_a
from unidiom.evaluate.sampling import part_of, sample
from unidiom.rewrite.judge import Judge


def fit_judge(
    out: str,
    files: Mapping[str, str],
    lang: str,
    model: str,
    layer: int,
    magpie_uses: int | None,
    uses_of_each: int | None,
    seed: int,
) -> None:
    """On MAGPIE's tuning idioms, and on SemEval's zero-shot train file, which adds noun compounds."""
    tuning = (use for use in read_magpie(files["magpie"]) if part_of(use.idiom) == "tuning")
    examples = sample(tuning, magpie_uses, seed, uses_of_each)
    examples += sample(read_task_a(files["train"], lang), None, seed)
    Judge.fit(model, layer, examples).save(out)
