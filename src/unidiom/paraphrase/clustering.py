"""Split an expression's contexts into senses. Each method labels unit vectors, with -1 for an outlier."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from unidiom.text.validation import one_of

Clusterer = Callable[[np.ndarray, float, int], np.ndarray]  # vectors, epsilon, seed

_XMEANS_LIMIT = 4


def _together(vectors: np.ndarray, _epsilon: float, _seed: int) -> np.ndarray:
    return np.zeros(len(vectors), dtype=int)


def _kmeans(count: int, vectors: np.ndarray, _epsilon: float, seed: int) -> np.ndarray:
    from sklearn.cluster import KMeans

    distinct = len(np.unique(vectors, axis=0))
    return KMeans(min(count, distinct), n_init=10, random_state=seed).fit_predict(vectors)


def _information_criterion(vectors: np.ndarray, labels: np.ndarray) -> float:
    """The BIC of spherical Gaussians with one shared variance (Pelleg and Moore 2000)."""
    (total, width), sizes = vectors.shape, np.bincount(labels)
    groups = [vectors[labels == label] for label in range(len(sizes))]
    scatter = sum(((group - group.mean(0)) ** 2).sum() for group in groups)
    variance = max(scatter / (total - len(sizes)) / width, 1e-12)
    likelihood = sizes @ np.log(sizes / total) - total * width / 2 * np.log(2 * np.pi * variance)
    likelihood -= (total - len(sizes)) * width / 2
    return likelihood - len(sizes) * (width + 1) / 2 * np.log(total)


def _xmeans(vectors: np.ndarray, epsilon: float, seed: int) -> np.ndarray:
    """Start from one centre, and make the split that raises the BIC most, while any does."""
    labels = _together(vectors, epsilon, seed)
    while labels.max() + 1 < _XMEANS_LIMIT:
        splits = []
        for label in range(labels.max() + 1):
            members = np.flatnonzero(labels == label)
            if len(members) > 2:
                group = vectors[members]
                halves = _kmeans(2, group, epsilon, seed)
                gain = _information_criterion(group, halves) - _information_criterion(group, halves * 0)
                splits.append((gain, members[halves == 1]))
        gain, moved = max(splits, key=lambda split: split[0], default=(0, labels))
        if gain <= 0:
            break
        labels[moved] = labels.max() + 1
    return labels


def _dbscan(vectors: np.ndarray, epsilon: float, seed: int) -> np.ndarray:
    from sklearn.cluster import DBSCAN

    minimum = max(3, round(0.03 * len(vectors)))
    labels = DBSCAN(eps=epsilon, min_samples=minimum, metric="cosine").fit_predict(vectors)
    return labels if labels.max() >= 0 else _together(vectors, epsilon, seed)


CLUSTERERS: dict[str, Clusterer] = {"none": _together, "xmeans": _xmeans, "dbscan": _dbscan}


def _kmeans_count(name: str) -> int | None:
    return int(match[1]) if (match := re.fullmatch(r"kmeans-([1-9]\d*)", name)) else None


def ignores_epsilon(name: str) -> bool:
    """Any method that is added is taken to use it."""
    return name in ("none", "xmeans") or bool(_kmeans_count(name))


def checked_clustering(name: str) -> str:
    return name if _kmeans_count(name) else one_of(name, [*CLUSTERERS, "kmeans-2", "kmeans-3", "kmeans-4"])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def cluster(vectors: np.ndarray, method: str, epsilon: float, seed: int, fewest: int = 0) -> np.ndarray:
    """Label each vector with its sense: 0 is the largest, and -1 an outlier. Under `fewest` make one."""
    if len(vectors) < max(2, fewest):
        method = "none"
    clusterer = partial(_kmeans, count) if (count := _kmeans_count(method)) else CLUSTERERS[method]
    labels = clusterer(unit(vectors.astype(float)), epsilon, seed).tolist()
    by_size = sorted(dict.fromkeys(label for label in labels if label >= 0), key=labels.count, reverse=True)
    return np.array([by_size.index(label) if label >= 0 else -1 for label in labels])


def flatten(vectors: np.ndarray) -> np.ndarray:
    """The first two principal components, for drawing."""
    centred = unit(vectors) - unit(vectors).mean(0)
    left, scale, _ = np.linalg.svd(centred, full_matrices=False)
    points = (left * scale)[:, :2]
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))
