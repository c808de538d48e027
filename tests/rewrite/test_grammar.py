"""Sites and wordings, which need no model."""

import pytest

from unidiom import Finder
from unidiom.text.english import article_for, with_number
from unidiom.rewrite.sites import is_running_text, site_of
from unidiom.rewrite.wording import is_cut_from_compound, wordings


def site_in(text, seed, lang="en"):
    (match,) = Finder([seed], lang)(text)
    return site_of(match, lang)


def versions(text, seed, paraphrase, verbal=False, lang="en"):
    site = site_in(text, seed, lang)
    edits = [wording.edit() for wording in wordings(site, paraphrase, lang, verbal)] if site else []
    return [text[:start] + new + text[end:] for (start, end), new in edits]


@pytest.mark.parametrize(
    ("text", "seed", "paraphrase", "expected"),
    [
        ("They threw her under the bus.", "throw someone under the bus", "betray", ["They betrayed her."]),
        ("I was thrown under the bus.", "throw someone under the bus", "betray", ["I was betrayed."]),
        ("He went completely cold turkey.", "go cold turkey", "quit", ["He completely quit."]),
        ("She is pulling my leg.", "pull someone's leg", "tease", ["She is teasing me."]),
        ("He pulls Ann's leg.", "pull someone's leg", "tease", ["He teases Ann."]),
        ("I made up my mind.", "make up one's mind", "decide", ["I decided."]),
        ("Spill the beans!", "spill the beans", "own up", ["Own up!"]),
        ("We hit the road.", "hit the road", "go", ["We go.", "We went.", "We gone."]),
        ("He spilled the beans.", "spill the beans", "gossipy", []),
        ("He kicked the buckets.", "kick the bucket", "die", []),
        ("He spilled all the beans.", "spill the beans", "talk", []),
        ("The beans were spilled.", "spill the beans", "talk", []),
    ],
)
def test_verbs_keep_their_tense_and_objects(text, seed, paraphrase, expected):
    assert versions(text, seed, paraphrase, verbal=True) == expected


@pytest.mark.parametrize(
    ("text", "seed", "paraphrase", "expected"),
    [
        ("Give a ballpark figure.", "ballpark figure", "estimate", ["Give an estimate.", "Give estimate."]),
        ("An old hand knows.", "old hand", "veteran", ["A veteran knows.", "Veteran knows."]),
        ("It was a piece of cake.", "piece of cake", "easy", ["It was easy."]),
        ("It was a real piece of cake.", "piece of cake", "easy", []),
        ("Two swan songs.", "swan song", "last show", ["Two last shows."]),
        ("Bones of contention remain.", "bone of contention", "issue", ["Issues remain."]),
        ("I have a cold foot.", "cold feet", "doubts", []),
        ("Red tape hurts.", "red tape", "bureaucracy", ["Bureaucracy hurts."]),
        ("CUT RED TAPE NOW", "red tape", "bureaucracy", ["CUT BUREAUCRACY NOW"]),
        ("Mayor Attacks Red Tape Again", "red tape", "paper work", ["Mayor Attacks Paper Work Again"]),
        ("The Achilles heel is cost.", "achilles heel", "weakness", ["The weakness is cost."]),
    ],
)
def test_nouns_keep_their_number_article_and_capitals(text, seed, paraphrase, expected):
    assert versions(text, seed, paraphrase) == expected


def test_other_languages_replace_only_the_form_that_was_learnt():
    assert versions("Deu sinal verde.", "sinal verde", "aval", lang="pt") == ["Deu aval."]
    assert versions("Deu sinais verdes.", "sinal verde", "aval", lang="pt") == []


@pytest.mark.parametrize(
    "text",
    [
        "See example.org/red-tape now.",
        "An anti-red-tape law.",
        'The term "red tape" is old.',
        "We saw Red Tape live.",
    ],
)
def test_addresses_mentions_and_names_are_not_running_text(text):
    assert is_running_text(site_in("We hate red tape.", "red tape"), "en")
    assert not is_running_text(site_in(text, "red tape"), "en")


def test_a_span_cut_from_a_compound_is_noticed():
    assert is_cut_from_compound(site_in("Use a small fry pan.", "small fry"), verbal=False)
    assert not is_cut_from_compound(site_in("The small fry will go free.", "small fry"), verbal=False)


def test_articles_follow_sound_and_plurals_find_the_head():
    assert [article_for(word) for word in ("hour", "union", "uninvited", "euro")] == ["an", "a", "an", "a"]
    assert with_number("series of events", plural=True) == "series of events"
    assert with_number("unstable country", plural=True) == "unstable countries"
