"""Finding uses and wording them, with the real parser but no judge."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unidiom.rewrite.dictionaries.dictionary import Sense, built_in
from unidiom.rewrite.documents.edits import applied, edits_between
from unidiom.rewrite.judging.finding import UseFinder
from unidiom.rewrite.judging.quotations import quoted_spans
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.wording.capitals import with_capitals
from unidiom.rewrite.wording.english.grammar import English
from unidiom.rewrite.wording.grammar import Grammar
from unidiom.text.english import article_for, with_number
from unidiom.text.expressions import occurrences
from unidiom.text.languages import language_of

ENGLISH = language_of("en")
PARSE = rules_of("en").parse()


def find(text, *entries, lang="en", grammar=None):
    senses = [
        Sense(expression, (paraphrase,), role or None)
        for expression, paraphrase, role in (f"{entry}|".split("|")[:3] for entry in entries)
    ]
    return UseFinder(senses, language_of(lang), grammar or English(), PARSE)(text)


def versions(text, entry):
    """Each form that grammar allows; None if the words are no use of the entry at all."""
    if not (found := find(text, entry)):
        return None
    ((use, sense),) = found[0].interpretations
    return [
        with_capitals(each.phrase, use, ENGLISH.function_words).join(each.around(use))
        for each in English().wordings(use, sense, sense.paraphrases[0])
    ]


BUS, LEG = "throw someone under the bus|betray someone|verb", "pull someone's leg|tease someone|verb"
BEANS, FENCE = "spill the beans|reveal the secret|verb", "sit on the fence|be undecided|verb"
FIGURE, POTATO = "ballpark figure|estimate|noun", "hot potato|awkward issue|noun"
TAPE = "red tape|paper work|noun"


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("They threw her under the bus.", BUS, ["They betrayed her."]),
        ("I was thrown under the bus.", BUS, ["I was betrayed."]),
        ("He threw a ball to me under the bus.", BUS, None),
        ("She is pulling my leg.", LEG, ["She is teasing me."]),
        ("He pulls Ann's leg.", LEG, ["He teases Ann."]),
        ("He pulls our legs.", LEG, ["He teases us."]),
        ("He pulls my left leg.", LEG, []),
        ("I made up my mind.", "make up one's mind|decide|verb", ["I decided."]),
        ("I made up his mind.", "make up one's mind|decide|verb", None),
        ("She eats humble pie.", "eat humble pie|admit one's error|verb", ["She admits her error."]),
        ("The mayor eats humble pie.", "eat humble pie|admit one's error|verb", []),
        ("We hit the road.", "hit the road|go|verb", ["We go.", "We went."]),
        (
            "She has packed and hit the road.",
            "hit the road|go|verb",
            ["She has packed and went.", "She has packed and gone."],
        ),
        ("We must hit the road.", "hit the road|go|verb", ["We must go."]),
        ("She has got the boot.", "get the boot|be removed|verb", ["She has been removed."]),
        ("We were taken for granted.", "take someone for granted|fail to value someone|verb", []),
        ("He hammered 139 home runs.", "hammer home|emphasize|verb", None),
        ("We get the better sense of it.", "get the better of|defeat|verb", None),
        ("He can cry me a river.", "cry me a river|do not expect my sympathy|clause", []),
        ("He is abandoning ship.", "abandon ship|give up and leave|verb", ["He is giving up and leaving."]),
        ("He cherry-picks data.", "cherry pick|select|verb", ["He selects data."]),
        ("They are bikeshedding.", "bikeshed|argue over trivia", ["They are arguing over trivia."]),
        ("Read the fast-tracking request.", "fast track|accelerate|verb", None),
        ("He kicked the buckets.", "kick the bucket|die|verb", None),
        ("He goes completely cold turkey.", "go cold turkey|quit|verb", ["He completely quits."]),
        ("He toes the new line.", "toe the line|follow the rules|verb", ["He follows the new rules."]),
        ("He spilled all the beans.", BEANS, []),
        ("The beans were finally spilled.", BEANS, ["The secret was finally revealed."]),
        ("The beans were spilled.", "spill the beans|talk|verb", []),
        ("He is sitting on the fence.", FENCE, ["He is undecided."]),
        (
            "At last the penny dropped.",
            "the penny drops|it becomes clear|clause",
            ["At last it became clear."],
        ),
        ("My heart sinks.", "someone's heart sinks|someone is dismayed|clause", ["I am dismayed."]),
    ],
)
def test_verbs_keep_their_tense_voice_and_objects(text, entry, expected):
    assert versions(text, entry) == expected


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("Give a ballpark figure.", FIGURE, ["Give an estimate."]),
        ("Our Plan A ballpark figure was low.", FIGURE, ["Our Plan A estimate was low."]),
        ("Give a *ballpark figure*.", FIGURE, ["Give an *estimate*."]),
        ("An old hand knows.", "old hand|veteran|noun", ["A veteran knows."]),
        ("It was a piece of cake.", "piece of cake|easy", ["It was easy."]),
        ("It was a real piece of cake.", "piece of cake|easy", []),
        ("Bones of contention remain.", "bone of contention|issue|noun", ["Issues remain."]),
        (
            "Two wet blankets came.",
            "wet blanket|person who spoils fun|noun",
            ["Two people who spoil fun came."],
        ),
        ("I have a cold foot.", "cold feet|doubts|noun", None),
        ("It is a really hot potato.", POTATO, ["It is a really awkward issue."]),
        ("It is a really hot potato.", "hot potato|problem|noun", []),
        ("It is a hot political potato.", POTATO, ["It is an awkward political issue."]),
        ("He spent his nest egg.", "nest egg|savings", ["He spent his savings."]),
        ("He joined the Harbour Institute, a think tank.", "think tank|institute", []),
        ("Her retirement nest egg grew.", "nest egg|retirement fund|noun", []),
        ("He is a big shot lawyer.", "big shot|important person|noun", []),
        (
            "Ask the private eye Mike Hammer.",
            "private eye|detective|noun",
            ["Ask the detective Mike Hammer."],
        ),
        ("We caught a big fish.", "big fish|boss|noun", ["We caught a boss."]),
        ("I saw the big fish.", "big fish|boss|noun", ["I saw the boss.", "I saw the bosses."]),
        ("I hate this skid row.", "skid row|the poorest area|noun", []),
        ("ESPN fast-tracks a film about him.", "fast track|quick route|noun", None),
        ("It has been ten years.", "has-been|failure|noun", None),
        ("He is a has-been.", "has-been|failure|noun", ["He is a failure."]),
    ],
)
def test_nouns_keep_their_number_article_and_modifiers(text, entry, expected):
    assert versions(text, entry) == expected


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("They put him behind bars.", "behind bars|incarcerated", []),
        ("He is behind bars.", "behind bars|incarcerated", ["He is incarcerated."]),
        ("They put him behind bars.", "behind bars|in prison", ["They put him in prison."]),
        ("It is a run-of-the-mill film.", "run of the mill|ordinary|adjective", ["It is an ordinary film."]),
        ("It is an off-the-cuff remark.", "off the cuff|without preparation|adverb", []),
        ("It was as plain as day.", "plain as day|obvious|predicate", ["It was obvious."]),
        ("He had back-to-back 40 goal years.", "back to back|consecutively|adverb", []),
        ("It sets the firm on track.", "on track|going well|predicate", []),
        ("He is my old high school friend.", "old school|traditional|adjective", None),
        ("We flew in the dark clouds.", "in the dark|uninformed|predicate", None),
        ("He is on very thin ice.", "on thin ice|at risk|predicate", []),
    ],
)
def test_a_modifier_must_suit_its_place(text, entry, expected):
    assert versions(text, entry) == expected


GRAPES, EYE = "sour grapes|resentment|noun", "turn a blind eye to|ignore|verb"
PENNY, WORMS = "the penny drops|it becomes clear|clause", "can of worms|problem|noun"


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("The sour grapes of the losers are obvious.", GRAPES, "The resentment of the losers is obvious."),
        ("Sour grapes spoil it and annoy us.", GRAPES, "Resentment spoils it and annoys us."),
        ("There were sour grapes that still hurt.", GRAPES, "There was resentment that still hurts."),
        ("Sour grapes and envy are common.", GRAPES, "Resentment and envy are common."),
        ("Her nest egg is invested.", "nest egg|savings", "Her savings are invested."),
        ("She built a large nest egg.", "nest egg|savings", "She built large savings."),
        ("These sour grapes are silly.", GRAPES, None),
        ("The sour grapes spoil the mood because they linger.", GRAPES, None),
        ("The red tape cost us a year.", TAPE, "The paper work cost us a year."),
        ("The twins sat on the fence.", FENCE, "The twins were undecided."),
        ("He didn't sit on the fence.", FENCE, "He wasn't undecided."),
        ("The mayor hit the road.", "hit the road|go|verb", "The mayor went."),
        ("When did the penny drop for you?", PENNY, "When did it become clear for you?"),
        ("The penny has finally dropped.", PENNY, "It has finally become clear."),
        (
            "The tables have been turned.",
            "the tables are turned|it is reversed|clause",
            "It has been reversed.",
        ),
        ("She cut a few corners.", "cut corners|take shortcuts|verb", "She took shortcuts."),
        ("The ball's in play.", "the ball is in play|the game is on|clause", "The game is on."),
        ("The penny finally drops.", PENNY, "It finally becomes clear."),
        ("We lay our lives down.", "lay one's life down|give one's life|verb", "We give our lives."),
        ("It was called into question.", "call into question|raise doubts about|verb", None),
        ("It was a fashion faux pas.", "faux pas|embarrassing mistake|noun", None),
        ("We waited for the penny to drop.", PENNY, "We waited for it to become clear."),
        ("We turn a blind eye to fraud and to theft.", EYE, "We ignore fraud and theft."),
        ("We turn a blind eye to avoid trouble.", EYE, None),
        ("He is burning the midnight oil and his money.", "burn the midnight oil|work late|verb", None),
        ("He kicked the bucket of water.", "kick the bucket|die|verb", None),
        (
            "She bit the proverbial bullet.",
            "bite the bullet|accept the hardship|verb",
            "She accepted the hardship.",
        ),
        ("They buried the old hatchet.", "bury the hatchet|make peace|verb", "They made peace."),
        ("That is a whole new can of worms.", WORMS, "That is a whole new problem."),
        ("It is a proverbial hot potato.", POTATO, "It is an awkward issue."),
        ("It is a round-the-clock service.", "round the clock|day and night|adverb", None),
    ],
)
def test_the_rest_of_the_sentence_agrees_or_is_kept(text, entry, expected):
    assert versions(text, entry) == ([expected] if expected else [])


@pytest.mark.parametrize("rest", ["spill the beans.", "do not sit on the fence.", '"are silly".'])
def test_no_word_of_another_use_or_of_a_quotation_changes_with_this_one(rest):
    use, sense = find(f"The sour grapes {rest}", GRAPES, BEANS, FENCE)[0].interpretations[0]
    assert not list(English().wordings(use, sense, "resentment"))


def test_the_sentence_picks_among_roles():
    entries = "off the cuff|without preparation|adverb", "off the cuff|impromptu|adjective"
    for text, role in (
        ("She spoke off the cuff.", "adverb"),
        ("It was an off the cuff remark.", "adjective"),
    ):
        assert [sense.role for _, sense in find(text, *entries)[0].interpretations] == [role]


@pytest.mark.parametrize(
    ("text", "entry", "expected"),
    [
        ("Red tape hurts.", TAPE, "Paper work hurts."),
        ("THEY CUT RED TAPE TODAY", TAPE, "THEY CUT PAPER WORK TODAY"),
        ("Mayor Attacks Red Tape Again", TAPE, "Mayor Attacks Paper Work Again"),
        ("Minister Throws eBay Under the Bus", BUS, "Minister Betrays eBay"),
        ("The Achilles heel is cost.", "Achilles heel|weakness|noun", "The weakness is cost."),
    ],
)
def test_capitals_follow_the_sentence(text, entry, expected):
    assert versions(text, entry) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "See example.org/red-tape now.",
        "An anti-red-tape law.",
        "An anti‑red‑tape law.",
        "We saw Red Tape live.",
        "We hate red tape [paper work] here.",
        "We hate red\n\ntape.",
        "We hate red \ufffc tape.",
        "Cette situation de red tape est fort préjudiciable aux entreprises.",
    ],
)
def test_addresses_names_glossed_and_borrowed_uses_are_not_found(text):
    assert find("We hate red\r\n  tape [1].", TAPE)
    assert not find(text, TAPE)


def test_the_longest_unbroken_use_wins():
    entries = "in the dark|uninformed", "shot in the dark|guess", "take a dive|fall", "deep dive|study"
    found = find("It was a shot in the dark, so we took a deep dive.", *entries)
    assert [each.use.headword for each in found] == ["shot in the dark", "deep dive"]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('"We won," she said, and "easily".', ['"We won,"', '"easily"']),
        ("He said: ‘It’s the players’ turn.’ So", ["‘It’s the players’", "‘It’s the players’ turn.’"]),
        ("It ends here,” she said. “And this goes on", ["It ends here,”", "“And this goes on"]),
        ("The players' 12\" record of the '90s isn't theirs.", []),
    ],
)
def test_quotations_may_run_past_their_passage(text, quoted):
    assert [text[start:end] for start, end in quoted_spans(text)] == quoted


@pytest.mark.parametrize(
    ("text", "entry", "role"),
    [
        ("We should not boil the ocean.", "boil the ocean|attempt too much", "verb"),
        ("Let us circle back on Monday.", "circle back|return", "verb"),
        ("He is a has-been.", "has-been|failure", "noun"),
        ("Our bus factor is too low.", "bus factor|number of key people", "noun"),
        ("We picked the low hanging fruit.", "low hanging fruit|easy gains", "noun"),
        ("It is a best-in-class tool.", "best in class|excellent", "predicate"),
        ("We are on the same page.", "on the same page|in agreement", "predicate"),
        ("Going forward, we test more.", "going forward|from now on", "predicate"),
        ("Send it by return of post.", "by return of post|immediately", "adverb"),
        ("The jury is out on that.", "the jury is out|it is undecided", "clause"),
    ],
)
def test_an_entry_without_a_role_has_that_of_its_use(text, entry, role):
    assert English().role(*find(text, entry)[0].interpretations[0]) == role
    assert versions(text, entry)


def test_a_language_without_a_grammar_replaces_only_the_listed_form():
    options = {"lang": "gl", "grammar": Grammar()}
    assert find("Deu luz verde.", "luz verde|aval", **options)
    assert not find("Deu luces verdes.", "luz verde|aval", **options)


@given(*[st.text("ab' \n-é", max_size=20)] * 2)
def test_edits_turn_one_text_into_another(old, new):
    assert applied("xx" + old, edits_between(old, new, 2)).split() == ("xx" + new).split()


def test_edits_leave_a_filler_and_a_line_break_alone():
    assert edits_between("threw the\nnew man under the bus", "betrayed the new man") == (
        (0, 5, "betrayed"),
        (17, 31, ""),
    )


def test_articles_follow_sound_and_plurals_find_the_head():
    assert [article_for(word) for word in ("hour", "union", "uninvited", "euro")] == ["an", "a", "an", "a"]
    assert with_number("series of events", plural=True) == "series of events"
    assert with_number("unstable country", plural=True) == "unstable countries"


def test_the_dictionary_is_large_and_no_wording_repeats_its_idiom():
    senses = built_in("en")
    assert len({sense.expression for sense in senses}) >= 3000
    assert all(sense.role and 1 <= len(sense.paraphrases) <= 3 for sense in senses)
    assert not [
        sense
        for sense in senses
        for text in sense.paraphrases
        if sense.expression in text and occurrences(text, sense.expression)
    ]
