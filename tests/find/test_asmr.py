"""The paper's own examples, and its four steps against independent implementations."""

import math
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unidiom.find.asmr.align import MAX_ALIGNMENTS, align, tokens_to_share
from unidiom.find.asmr.match import MATCHERS, Tokens, combined, fuzzy, segment
from unidiom.find.asmr.snowclones import asmr_scores, candidates
from unidiom.find.asmr.tfidf import Grams, tfidf_similarities
from unidiom.find.index import SeedIndex
from unidiom.find.rank import length_penalty

SEED = Tokens(
    ["some", "men", "just", "want", "to", "watch", "the", "world", "burn"],
    ["DET", "NOUN", "ADV", "VERB", "PART", "VERB", "DET", "NOUN", "VERB"],
)
SENTENCE = Tokens(
    ["some", "people", "really", "do", "just", "want", "to", "watch", "the", "world", "freeze"],
    ["DET", "NOUN", "ADV", "AUX", "ADV", "VERB", "PART", "VERB", "DET", "NOUN", "VERB"],
)


def test_table_1_leaves_the_substitute_unaligned():
    alignments = align(
        ["may", "the", "force", "be", "with", "you"], ["may", "the", "beer", "be", "with", "you"]
    )
    assert alignments == [((0, 0), (1, 1), (3, 3), (4, 4), (5, 5))]


def test_table_2_has_both_alignments():
    seed = ["there s", "no", "place", "like", "home"]
    sentence = ["there s", "no", "place", "like", "long", "island", "no", "place", "like", "home"]
    found = [[position for _, position in alignment] for alignment in align(seed, sentence)]
    assert [0, 6, 7, 8, 9] in found
    assert [0, 1, 2, 3, 9] in found


def test_table_3_segments():
    (alignment,) = align(SEED.words, SENTENCE.words)
    runs = [
        ([SEED.words[i] for i in left], [SENTENCE.words[i] for i in right])
        for left, right in segment(alignment, len(SEED.words), len(SENTENCE.words))
        if left or right
    ]
    assert runs == [(["men"], ["people", "really", "do"]), (["burn"], ["freeze"])]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("exact", "some just want to watch the world"),
        ("fuzzy", "some people really do just want to watch the world freeze"),
        ("combined", "some people just want to watch the world freeze"),
    ],
)
def test_table_3_candidates(mode, expected):
    (alignment,) = align(SEED.words, SENTENCE.words)
    assert " ".join(SENTENCE.words[i] for i in MATCHERS[mode](alignment, SEED, SENTENCE)) == expected
    assert candidates(" ".join(SEED.words), " ".join(SENTENCE.words), mode) == [expected]


def test_a_substitute_is_chosen_by_tag_and_else_by_spelling():
    seed, words = Tokens(["the", "force", "be"], ["DET", "NOUN", "VERB"]), ["the", "fierce", "cat", "be"]
    (alignment,) = align(seed.words, words)
    assert combined(alignment, seed, Tokens(words, ["DET", "ADJ", "NOUN", "VERB"])) == (0, 2, 3)
    assert combined(alignment, seed, Tokens(words)) == (0, 1, 3)


def test_fuzzy_matching_stays_inside_the_sentence():
    assert fuzzy(((2, 1), (3, 2)), Tokens(list("abcde")), Tokens(list("xcd"))) == (0, 1, 2)


def paper_score(pairs, seed_length, length):
    """In tenths: a match +2, opening a gap -0.5, extending it -0.1."""
    edges = [(-1, -1), *pairs, (seed_length, length)]
    gaps = [b - a - 1 for left, right in pairwise(edges) for a, b in zip(left, right, strict=True)]
    return 20 * len(pairs) - sum(4 + gap for gap in gaps if gap)


@given(st.text("abc", min_size=1, max_size=4), st.text("abcd", max_size=7))
def test_alignments_are_all_the_best_ones(seed, sentence):
    scores = {
        pairs: paper_score(pairs, len(seed), len(sentence))
        for size in range(len(seed) + 1)
        for left in combinations(range(len(seed)), size)
        for right in combinations(range(len(sentence)), size)
        for pairs in [tuple(zip(left, right, strict=True))]
        if all(seed[i] == sentence[j] for i, j in pairs)
    }
    best = max(scores.values())
    assert align(seed, sentence) == sorted(
        pairs for pairs, score in scores.items() if pairs and score == best
    )


@pytest.mark.parametrize("seed", [["no"] * 6, ["no", "way", "no"], ["oh", "no", "way"]])
def test_a_repeated_word_makes_few_alignments(seed):
    assert 0 < len(align(seed, ["no"] * 5000)) <= MAX_ALIGNMENTS


def test_cosines_weigh_a_gram_by_its_rarity_among_the_candidates():
    words, rare = Grams("word", 1, 1), 1 + math.log(4 / 3)
    cosines = tfidf_similarities("red tape", ["red", "red tape"], words)
    assert cosines == [pytest.approx(1 / math.hypot(1, rare)), 1]
    assert tfidf_similarities("a b", ["a b", "a c"], words) == [0, 0]  # a word has two letters or more


def test_only_a_short_candidate_is_penalised():
    assert [length_penalty(length, 4) for length in (3, 4, 5)] == [0.75, 1, 1]
    seed, kept = "may the force be with you", "may the be with you"
    (cosine,) = tfidf_similarities(seed, [kept], Grams())
    scores = asmr_scores([(seed, "May the beer be with you!"), (seed, "with you")], "exact", [Grams()])
    assert scores[Grams()] == pytest.approx([cosine * 5 / 6, 0])


def test_pairing_needs_all_but_one_token_and_at_most_three():
    assert [tokens_to_share(length) for length in (1, 2, 3, 4, 9)] == [1, 1, 2, 3, 3]


@given(
    st.lists(st.text("abcdef", min_size=1, max_size=5)), st.sets(st.sampled_from("abcdef")), st.integers(0, 3)
)
def test_the_index_misses_no_seed(seeds, present, may_lack):
    needed = [max(1, len(seed) - may_lack) for seed in seeds]
    expected = [n for n, seed in enumerate(seeds) if sum(key in present for key in seed) >= needed[n]]
    assert SeedIndex(seeds, needed, ord).lookup(present) == expected
