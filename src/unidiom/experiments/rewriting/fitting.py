"""Fit a judge. No idiom that the tables report on takes part."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold

from unidiom.evaluate.idiomaticity import Example, read_magpie, read_task_a
from unidiom.evaluate.sampling import part_of, sample
from unidiom.experiments.rewriting.examples import cases_of, written_mentions, written_uses
from unidiom.lm.caches import model_cache
from unidiom.lm.judging.evidence import Case, States, states_of, topics
from unidiom.lm.judging.judge import Judge, features, reader_of, rival_features
from unidiom.progress import track
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo
from unidiom.text.expressions import normal_form
from unidiom.text.rows import read_rows
from unidiom.text.spans import Context

_READ_AT_ONCE = 4096
_FOLDS = 3
# Chosen on held-out tuning idioms. The penalty holds back least the inputs that are given the most spread.
_STATE_SPREADS, _CUE_SPREAD = (1, 0.5, 0.5), 5  # of the use, its context and its idiom
_WRITTEN_WEIGHT = 10  # of a model-written use; few others are short, technical or unexpectedly literal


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
    """On MAGPIE's tuning idioms, SemEval's zero-shot train file, and the model-written uses and mentions."""
    tuning = _tuning_uses(files)
    sampled = sample(tuning, magpie_uses, seed, uses_of_each)
    languages = dict.fromkeys((lang, "en"))
    labelled = {code: sample(read_task_a(files["train"], code), None, seed) for code in languages}
    labelled["en"] += sampled
    written = {code: list(written_uses(code)) for code in languages}
    answers = [each for own in written.values() for each in own]
    uses = [case for case, _ in answers] + [c for code in languages for c in cases_of(labelled[code], code)]
    is_idiomatic = [example.is_idiomatic for own in labelled.values() for example in own]
    is_literal = ~np.array([answer is not None for _, answer in answers] + is_idiomatic)
    mentions = [m for code, own in written.items() for m in written_mentions(code, [c for c, _ in own], seed)]

    cases = uses + [case for case, _ in mentions]
    states = states_of(partial(_remembered_states, model, layer), cases)
    states = states.scaled(scales := states.scales())
    rows = features(cases, states)
    spreads = np.repeat(_STATE_SPREADS, states.use.shape[1])
    spreads = np.pad(spreads, (0, rows.shape[1] - len(spreads)), constant_values=_CUE_SPREAD)
    groups = [case.idiom for case in uses] + [template for _, template in mentions]
    counts = _counts(is_literal[: len(answers)], is_literal[len(answers) :])
    if lang == "en":  # how common an English idiom is says nothing about another language
        counts[-len(sampled) :] = _represented(sampled, tuning)
    literal = _regression(rows[: len(uses)], spreads, is_literal, groups[: len(uses)], counts)
    mentioned = _regression(rows, spreads, np.arange(len(cases)) >= len(uses), groups)

    meant = [at for at, case in enumerate(uses) if len(case.meanings) == 1 and not is_literal[at]]
    topic = _topic(states, meant, seed)
    Judge(model, layer, scales, literal, mentioned, topic, _rivals(model, answers, topics(states))).save(out)


def _tuning_uses(files: Mapping[str, str]) -> list[Example]:
    """MAGPIE's, without the idioms that SemEval's dev file has too."""
    reported = {normal_form(row["MWE"]) for row in read_rows(files["dev"], ["MWE"])}
    uses = (use for use in read_magpie(files["magpie"]) if part_of(use.idiom) == "tuning")
    return [use for use in uses if normal_form(use.idiom) not in reported]


def _counts(written: np.ndarray, labelled: np.ndarray) -> np.ndarray:
    """Each use's weight. The written uses are no sample, so they get the others' share of literal ones."""
    ratios = np.where(written, labelled.mean() / written.mean(), (~labelled).mean() / (~written).mean())
    return np.append(_WRITTEN_WEIGHT * ratios, np.ones(len(labelled)))


def _represented(sampled: Sequence[Example], whole: Sequence[Example]) -> np.ndarray:
    """Weights of mean 1 that undo the cap on an idiom's uses. Common idioms are literal more often."""
    taken, there = (Counter(use.idiom for use in each) for each in (sampled, whole))
    weights = np.array([there[use.idiom] / taken[use.idiom] for use in sampled])
    return weights / weights.mean()


def _regression(
    rows: np.ndarray,
    spreads: np.ndarray,
    labels: np.ndarray,
    groups: list[str],
    counts: np.ndarray | None = None,
) -> np.ndarray:
    """The penalty is the one with the least log loss on held-out groups, which calibrates the judge."""
    mean, factors = rows.mean(0), (spreads / rows.std(0).clip(1e-2)).astype("f4")
    search = GridSearchCV(
        LogisticRegression(max_iter=1000, tol=1e-3),
        {"C": np.logspace(-3.3, -1.8, 4)},
        scoring="neg_log_loss",
        cv=GroupKFold(_FOLDS),
    )
    best = search.fit((rows - mean) * factors, labels, groups=groups, sample_weight=counts).best_estimator_
    weights = (best.coef_[0] * factors).astype(float).round(5)
    return np.append(weights, best.intercept_[0] - weights @ mean)


def _topic(states: States, meant: Sequence[int], seed: int) -> np.ndarray:
    """From how near some uses are to their own meaning, and to that of another use."""
    own = states._replace(context=states.context[meant], meanings=[states.meanings[at] for at in meant])
    swapped = [states.meanings[at] for at in np.random.default_rng(seed).permutation(meant)]
    return _contrast(topics(own), topics(own._replace(meanings=swapped)))


def _rivals(
    model: str, written: Sequence[tuple[Case, int | None]], topical: Sequence[np.ndarray]
) -> np.ndarray:
    """From how each right meaning differs from each wrong one of the same idiom."""
    contested = [
        (case, answer, own)
        for (case, answer), own in zip(written, topical, strict=False)
        if len(case.meanings) > 1 and answer is not None
    ]
    cases, answers, near = zip(*contested, strict=True)
    compared = zip(rival_features(reader_of(model, "auto"), cases, near), answers, strict=True)
    leads = np.vstack([rows[answer] - np.delete(rows, answer, 0) for rows, answer in compared])
    return _contrast(leads, -leads)


def _contrast(
    right: Sequence[np.ndarray] | np.ndarray, wrong: Sequence[np.ndarray] | np.ndarray
) -> np.ndarray:
    """As many are right as wrong, so the logit is a log likelihood ratio."""
    fitted = LogisticRegression(C=100).fit(np.vstack([right, wrong]), np.repeat([1, 0], len(right)))
    return np.append(fitted.coef_[0], fitted.intercept_)


def _remembered_states(model: str, layer: int, contexts: Sequence[Context]) -> np.ndarray:
    """Through the cache, so that a killed fit resumes and a larger one reads only what is new."""
    memo = Memo(model_cache("states", "unidiom.lm.reader", {model: "float32"}, layer))
    states = []
    for start in track(range(0, len(contexts), _READ_AT_ONCE), "Reading"):
        part = contexts[start : start + _READ_AT_ONCE]
        keys = [("", stable_hash(repr(context))) for context in part]
        states.append(
            np.array(memo.through(keys, part, lambda new: reader_of(model, "auto").states(new, layer)))
        )
        memo.release()
    return np.vstack(states).reshape(len(contexts), 2, -1)
