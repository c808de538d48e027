import numpy as np
import pytest

from unidiom.paraphrase.clustering import cluster


def blobs(*sizes):
    centres = np.repeat(np.eye(8)[: len(sizes)], sizes, axis=0)
    return centres + np.random.default_rng(0).normal(0, 0.02, centres.shape)


@pytest.mark.parametrize("method", ["kmeans-3", "xmeans", "dbscan"])
def test_clear_senses_are_found_largest_first(method):
    assert cluster(blobs(10, 30, 20), method, 0.3, 0).tolist() == [2] * 10 + [0] * 30 + [1] * 20


def test_xmeans_keeps_one_sense_whole_and_stops_at_four():
    assert cluster(blobs(40), "xmeans", 0.3, 0).max() == 0
    assert cluster(blobs(*[15] * 6), "xmeans", 0.3, 0).max() <= 3


def test_dbscan_drops_noise_unless_there_is_nothing_else():
    assert cluster(blobs(4, 1), "dbscan", 0.3, 0).tolist() == [0, 0, 0, 0, -1]
    assert cluster(blobs(1, 1, 1), "dbscan", 0.3, 0).tolist() == [0, 0, 0]


@pytest.mark.parametrize("method", ["none", "kmeans-4", "xmeans", "dbscan"])
@pytest.mark.parametrize("count", [1, 2, 5])
def test_few_or_identical_contexts_make_one_sense(method, count):
    assert cluster(np.ones((count, 4)), method, 0.3, 0).tolist() == [0] * count
