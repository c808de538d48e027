"""The SemEval STS score: its gold, a system's similarities, and the official submission file."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from unidiom.errors import UnidiomError
from unidiom.evaluate.bootstrap import Score, spearman
from unidiom.evaluate.matching import Predictions
from unidiom.evaluate.semeval import Pair, Target, incorrect_pairs
from unidiom.evaluate.sts_corpora import ScoredPair
from unidiom.text.rows import read_rows

SUBSETS = ("All", "MWE", "General")

Similarities = Mapping[str, float]  # by row ID


@dataclass(frozen=True)
class Gold:
    """Without a `sim`, the gold is the system's own score for the row `other`.

    `group` is the expression type, where it is known.
    """

    id: str
    lang: str
    is_general: bool
    group: str | None
    sim: float | None
    other: str | None = None


def read_gold(path: Path, encoding: str | None = None) -> list[Gold]:
    gold: dict[str, Gold] = {}
    for row in read_rows(path, ["ID", "DataID", "Language", "sim", "otherID"], encoding):
        id_, lang, other = row["ID"].strip(), row["Language"].strip().lower(), row["otherID"].strip()
        if id_ in gold:
            raise row.error(f"ID {id_} appears twice; remove one")
        # A DataID is split.language.type.number, where the type of a general row is "sts".
        kind = "".join(row["DataID"].split(".")[2:3]).lower()
        sim = None if other and not row["sim"].strip() else row.number("sim")
        group = f"{lang} {kind}" if kind.isdigit() else None
        gold[id_] = Gold(id_, lang, kind == "sts", group, sim, other.removesuffix(".0") or None)
    if not gold:
        raise UnidiomError(f"{path} holds no gold rows")
    return list(gold.values())


def reconstruct_gold(pairs: Sequence[Pair], general: Iterable[ScoredPair]) -> list[Gold]:
    """Rebuild the gold that the organisers did not publish, from row order and the general STS corpora."""
    scores = {(first.strip(), second.strip()): score for first, second, score in general}
    incorrect = incorrect_pairs(pairs)
    references = set(incorrect.values())
    gold = []
    for pair in pairs:
        if pair.expression:
            other = incorrect.get(pair.id)
            gold.append(
                Gold(pair.id, pair.lang, False, f"{pair.lang} {pair.expression}", None if other else 1, other)
            )
        elif (
            pair.id not in references
            and (score := scores.get((pair.first.strip(), pair.second.strip()))) is not None
        ):
            gold.append(Gold(pair.id, pair.lang, True, None, score))
    return gold


def similarities(
    pairs: Sequence[Pair], predictions: Predictions, top: int, embed: Callable[[list[str]], np.ndarray]
) -> dict[str, float]:
    """Cosine similarity, where sentence 1 is the mean embedding of its `top` rewritings, if it has any."""

    def versions(pair: Pair) -> list[str]:
        if not pair.expression:
            return [pair.first]
        target = Target(pair.expression, pair.first)
        return [target.rewritten(text) for text in predictions.get(target.key, [])[:top]] or [pair.first]

    firsts = [versions(pair) for pair in pairs]
    texts = list({*(text for own in firsts for text in own), *(pair.second for pair in pairs)})
    vectors = dict(zip(texts, embed(texts).astype(float), strict=True))
    result = {}
    for pair, own in zip(pairs, firsts, strict=True):
        first, second = np.mean([vectors[text] for text in own], axis=0), vectors[pair.second]
        # Rounded, so that identical sentences tie whatever batches they were embedded in.
        result[pair.id] = round(float(first @ second / np.linalg.norm(first) / np.linalg.norm(second)), 6)
    return result


def sts_score(gold: Sequence[Gold], system: Similarities, subset: str = "All", seed: int = 0) -> Score:
    rows = [row for row in gold if subset == "All" or row.is_general == (subset == "General")]
    try:
        expected = [system[row.other or ""] if row.sim is None else row.sim for row in rows]
        return spearman(expected, [system[row.id] for row in rows], [row.group for row in rows], seed)
    except KeyError as error:
        raise UnidiomError(f"the system gives no Sim for ID {error.args[0]}, which the gold needs") from None


def score_submission(
    gold: Sequence[Gold], settings: Mapping[str, Similarities]
) -> dict[tuple[str, str, str], Score]:
    """By setting, language and subset. A language with no similarities is left out, as the task allows."""
    scores = {}
    for setting, system in settings.items():
        languages = list(dict.fromkeys(row.lang for row in gold if row.id in system))
        if not languages:
            raise UnidiomError(
                f"no ID in the setting {setting} is in the gold; check that both are of one split"
            )
        for name, own in {"ALL": languages, **{lang.upper(): [lang] for lang in languages}}.items():
            rows = [row for row in gold if row.lang in own]
            for subset in SUBSETS:
                if subset == "All" or any(row.is_general == (subset == "General") for row in rows):
                    scores[setting, name, subset] = sts_score(rows, system, subset)
    return scores


def submission(pairs: Sequence[Pair], system: Similarities) -> str:
    """The official file, in the setting for systems that never saw the task's training data.

    The task's scorer needs a row for each of a split's `pairs` in both settings. It passes over blank ones.
    """
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["ID", "Language", "Setting", "Sim"])
    for setting, own in (("pre_train", system), ("fine_tune", {})):
        writer.writerows([pair.id, pair.lang.upper(), setting, own.get(pair.id, "")] for pair in pairs)
    return text.getvalue()


def read_submission(path: Path, encoding: str | None = None) -> dict[str, dict[str, float]]:
    """The similarities of each setting that has any."""
    settings: dict[str, dict[str, float]] = {}
    for row in read_rows(path, ["ID", "Setting", "Sim"], encoding):
        if row["Sim"].strip():
            own = settings.setdefault(row["Setting"].strip().lower(), {})
            if row["ID"].strip() in own:
                raise row.error(f"ID {row['ID']} appears twice in one setting; remove one")
            own[row["ID"].strip()] = row.number("Sim")
    if not settings:
        raise UnidiomError(f"{path} has no Sim values; fill in that column")
    return settings
