from dataclasses import replace

import pytest

from unidiom.evaluate.cupt import Scorer
from unidiom.find.asmr.candidates import find_candidates
from unidiom.find.seeds import annotated_seeds
from unidiom.find.tagging import METHODS, learner
from unidiom.find.tagging.thresholds import grid, passing, sweep
from unidiom.find.tagging.tuning import f_score, gold_places, hold_out
from unidiom.text.cupt import read_cupt


@pytest.fixture(scope="module")
def splits(english):
    return read_cupt(english / "train.cupt"), read_cupt(english / "test.cupt")


@pytest.mark.parametrize("method", METHODS)
def test_seen_expressions_get_their_categories_without_a_look_at_the_gold(method, splits):
    train, test = splits
    tag = learner(method)(train)
    tagged = tag(test)
    assert tagged[:3] == [list(sentence.annotations) for sentence in test[:3]]
    assert tagged[3] == []  # "made a table"
    assert tag([replace(sentence, annotations=()) for sentence in test]) == tagged
    assert tag([]) == []


def test_only_best_allows_a_new_order(splits):
    train, test = splits
    passive = test[4]
    assert learner("best")(train)([passive]) == [list(passive.annotations)]
    assert learner("asmr")(train)([passive]) == [[]]


@pytest.mark.parametrize("method", METHODS)
def test_one_sentence_without_tags_or_tree_is_enough(method, write_cupt):
    train = read_cupt(write_cupt("train.cupt", "he gave=give/1:VPC.full up/1"))
    test = read_cupt(write_cupt("test.cupt", "they give up", "nothing here"))
    assert learner(method)(train)(test) == [[((1, 2), "VPC.full")], []]


@pytest.mark.parametrize("method", METHODS)
def test_a_repeated_word_does_not_blow_up(method, write_cupt):
    train = read_cupt(write_cupt("train.cupt", "no/1:VID no/1 no/1"))
    (tagged,) = learner(method)(train)(read_cupt(write_cupt("test.cupt", "no " * 5000)))
    assert 0 < len(tagged) <= 3 * 5000


def test_the_sweep_agrees_with_filtering_by_each_setting(splits):
    train, test = splits
    candidates = find_candidates(annotated_seeds(train), test, "combined")
    expected = {
        setting: f_score({(c.sentence, c.positions) for c in passing(candidates, setting)}, gold_places(test))
        for setting in grid(has_semantic_layer=False)
    }
    assert sweep(candidates, test, list(expected)) == expected
    assert len(set(expected.values())) > 2


def test_the_papers_gap_is_four_words(write_cupt):
    seeds = annotated_seeds(read_cupt(write_cupt("train.cupt", "give/1:VPC up/1")))
    test = read_cupt(write_cupt("test.cupt", "give a b c d up", "give a b c d e up"))
    assert [(found.sentence, found.positions) for found in find_candidates(seeds, test)] == [(0, (0, 5))]


def test_a_held_out_part_is_seeded_and_apart(splits):
    train, _ = splits
    kept, held = hold_out(train)
    assert (kept, held) == hold_out(train) != hold_out(train, seed=1)
    assert sorted(kept + held, key=lambda sentence: sentence.line) == train
    assert len(held) == len(train) // 5


def test_best_passes_the_most_that_seen_expressions_can_give(mirror):
    train, test = (read_cupt(mirror / "parseme/1.2/GA" / f"{split}.cupt.gz") for split in ("train", "test"))
    assert Scorer(test)(learner("best")(train)(test))["mwe"].f > 0.339
