import pickle
import unicodedata
from functools import cache
from itertools import count, islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unidiom import Finder, UnidiomError
from unidiom.find.finder import MODES
from unidiom.text.languages import language_of

BEANS = "spill the beans"


@cache
def finder(*seeds, **settings):
    return Finder(seeds, **settings)


def found(seed, text, **settings):
    return [
        ([text[start:end] for start, end in match.spans], match.kind)
        for match in finder(seed, **settings)(text)
    ]


@pytest.mark.parametrize(
    ("text", "parts", "kind"),
    [
        ("Just spill the beans!", ["spill the beans"], "verbatim"),
        ("Spilled The Beans", ["Spilled The Beans"], "inflected"),
        ("spilling all the juicy beans", ["spilling", "the", "beans"], "gapped"),
        ("the beans were spilled", ["the beans", "spilled"], "reordered"),
    ],
)
def test_the_default_finds_variants(text, parts, kind):
    assert found(BEANS, text) == [(parts, kind)]


@pytest.mark.parametrize("mode", MODES)
def test_only_fuzzy_and_combined_find_a_pun(mode):
    expected = [(["spill the tea"], "substituted")] if mode in ("fuzzy", "combined") else []
    assert found(BEANS, "Go on, spill the tea.", mode=mode) == expected


@pytest.mark.parametrize("mode", MODES)
def test_words_that_are_far_apart_are_no_match(mode):
    assert found(BEANS, "Don't spill coffee while you grind and weigh the beans", mode=mode) == []


def test_exact_keeps_the_order_and_fuzzy_takes_in_the_gaps():
    assert found(BEANS, "the beans were spilled", mode="exact") == []
    text = "spilling all the juicy beans"
    assert found(BEANS, text, mode="fuzzy") == [([text], "gapped")]


@pytest.mark.parametrize(
    "text",
    [
        *(f"spill it{stop} the beans burn" for stop in (".", " .", ",", ":", "...", " \u2011", "।", "؟")),
        'He said "Do not spill it. The beans burn."',
        "spill it in the U.S. The beans burn",
        "spill beans",
    ],
)
def test_a_match_stays_in_its_clause_and_has_every_word(text):
    assert found(BEANS, text) == []


def test_the_gap_and_the_lowest_score_are_settings():
    text = "spill all the juicy beans"
    assert [len(found(BEANS, text, max_gap=gap)) for gap in (1, 2)] == [0, 1]
    assert [len(found(BEANS, text, min_score=score)) for score in (0.9, 0.5)] == [0, 1]


@pytest.mark.parametrize(
    ("seed", "text", "words", "fillers"),
    [
        (
            "throw someone under the bus",
            "They threw my boss under the bus.",
            "threw under the bus",
            ["my boss"],
        ),
        ("throw someone under the bus", "He was thrown under the bus.", "thrown under the bus", []),
        ("pull one's leg", "Are you pulling my leg?", "pulling leg", ["my"]),
        ("pull one’s leg", "He pulled Ann’s leg.", "pulled leg", ["Ann’s"]),
        ("X is the new Y", "Well, orange is the new black.", "is the new", ["orange", "black"]),
    ],
)
def test_slots_are_filled_but_not_covered(seed, text, words, fillers):
    (match,) = finder(seed)(text)
    assert (match.seed, match.text) == (seed, words)
    assert [text[start:end] for start, end in match.fillers] == fillers


@pytest.mark.parametrize(
    "who", ["Dr. Okoro", "J. K. Okoro", "the U.S.", "U.S. allies", "Acme Inc.", "3.5 million"]
)
def test_the_full_stop_of_an_abbreviation_ends_no_sentence(who):
    text = f"They threw {who} under the bus."
    assert found("throw someone under the bus", text) == [(["threw", "under the bus"], "inflected")]


@pytest.mark.parametrize(
    ("seed", "text"), [("pull one's leg", "pull the other leg"), ("X is the new Y", "Is the new car here?")]
)
def test_a_slot_needs_a_fitting_filler(seed, text):
    assert found(seed, text) == []


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_are_those_of_the_users_text(form):
    text = unicodedata.normalize(form, "İpek's café broke the ice.")
    assert found("break the ice", text) == [(["broke the ice"], "inflected")]
    assert found("İpek’s café", text) == [([text[: text.index(" broke")]], "verbatim")]


@pytest.mark.parametrize(
    "written", ["Swan Song", "swan-song", "swan  song", "swan\xa0song", "swan\u2011song"]
)
def test_case_and_spacing_do_not_matter(written):
    assert found("swan song", f"  His “{written}”. ") == [([written], "verbatim")]


@pytest.mark.parametrize("hyphen", "-\u2010\u2011")
def test_every_hyphen_in_a_seed_is_a_hyphen(hyphen):
    assert found(f"swan{hyphen}song", "A swan. Song and swan song.") == [(["swan song"], "verbatim")]


def test_a_letter_of_an_abbreviation_is_no_verb():
    assert found("be around", "In the U.S. around noon, he's around.") == [(["s around"], "inflected")]


def test_a_longer_word_is_another_word():
    assert found("swan song", "a swan songbird") == []


def test_nested_and_repeated_seeds_are_found_once_each():
    seeds = ("bucket list", "kick the bucket", "Kick the Bucket", "kick the bucket list")
    matches = finder(*seeds)("kick the bucket list")
    assert [match.seed for match in matches] == ["kick the bucket list", "kick the bucket", "bucket list"]


@pytest.mark.parametrize("mode", MODES)
def test_every_occurrence_is_found(mode):
    assert len(found(BEANS, "She spilt the beans, and he spills the beans. " * 40, mode=mode)) == 80
    assert len(found("bye bye", "bye " * 5000, mode=mode)) == 2500


@pytest.mark.parametrize(
    ("lang", "seed", "text", "words"),
    [
        ("pt-BR", "bater as botas", "Ele bateu as botas ontem.", "bateu as botas"),
        ("de", "Baum ausreißen", "Ich könnte Bäume ausreißen.", "Bäume ausreißen"),
        ("tr", "ışıklar içinde", "Işıklar içinde uyusun.", "Işıklar içinde"),
        ("tr-TR", "Işıklar İçinde", "IŞIKLAR İÇİNDE", "IŞIKLAR İÇİNDE"),
        ("tr", "ırgat gibi", "IRGAT GİBİ", "IRGAT GİBİ"),
        ("zh", "画蛇添足", "这是画蛇添足啊", "画蛇添足"),
        ("yo", "fi ọwọ́ sí", "Ó fi ọwọ́ sí ìwé náà.", "fi ọwọ́ sí"),
    ],
)
def test_other_languages(lang, seed, text, words):
    assert [match.text for match in Finder([seed], lang)(text)] == [words]


def test_a_language_without_lemmas_is_announced(caplog):
    assert Finder([BEANS], "xx")("spilled the beans") == []
    assert "no lemmas" in caplog.text


def test_a_score_depends_on_no_other_line_or_seed():
    (alone,) = finder(BEANS, mode="combined")("spill the tea")
    *quoted, last = finder(BEANS, "swan song", mode="combined").scan([BEANS] * 50 + ["spill the tea"])
    assert 0 < alone.score == last.score < 1
    assert {match.score for match in quoted} == {1}
    assert last.line == 51


def test_scanning_streams():
    endless = (f"line {number}: spill the beans" for number in count())
    assert [match.line for match in islice(finder(BEANS).scan(endless), 3)] == [1, 2, 3]


def test_a_finder_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(language_of("pt"))) == language_of("pt")
    assert pickle.loads(pickle.dumps(finder(BEANS)))(BEANS) == finder(BEANS)(BEANS) != []


def test_an_encoder_adds_a_third_layer_to_the_mean():
    from unidiom.lm.sentences import SentenceEncoder

    encoder = SentenceEncoder("sentence-transformers/all-MiniLM-L6-v2")
    plain, semantic = (
        Finder([BEANS], mode="combined", encoder=own)("spill the tea")[0] for own in (None, encoder)
    )
    seed, pun = encoder([BEANS, "spill the tea"])
    assert semantic.score == pytest.approx((2 * plain.score + seed @ pun) / 3, abs=1e-3)
    assert semantic.score != pytest.approx(plain.score, abs=1e-2)


@pytest.mark.parametrize(
    ("seeds", "settings", "message"),
    [
        (BEANS, {}, "list of expressions"),
        (["?!"], {}, "no words"),
        ([BEANS], {"mode": "fuzy"}, "did you mean 'fuzzy'"),
        ([BEANS], {"max_gap": -1}, "gap must be"),
        ([BEANS], {"min_score": 2}, "from 0 to 1"),
    ],
)
def test_bad_settings_are_refused(seeds, settings, message):
    with pytest.raises(UnidiomError, match=message):
        Finder(seeds, **settings)


SEEDS = (BEANS, "café society", "pull one's leg", "X is the new Y", "throw someone under the bus", "bye bye")
PIECES = [
    *("spill the beans", "Spilled", "the", "beans", "were", "tea", "CAFÉ society", "cafe\u0301", "pulled"),
    *("my leg", "İpek’s", "is the new", "threw", "under the bus", "bye", "😀", "ß", "中"),
]
SEPARATORS = [" ", " ", " ", "  ", "\xa0", "-", ", ", ". ", " Dr. ", "\t", "\x1f", " (", "\u2003"]
TEXTS = st.lists(
    st.tuples(st.sampled_from(SEPARATORS), st.sampled_from(PIECES)), min_size=4, max_size=25
).map(lambda pairs: "".join(map("".join, pairs)))


@pytest.mark.parametrize("mode", MODES)
@given(TEXTS)
def test_spans_slice_whole_words_of_the_text(mode, text):
    for match in finder(*SEEDS, mode=mode)(text):
        assert match.context.text == text
        assert 0 <= match.score <= 1
        spans = sorted(match.spans + match.fillers)
        assert all(left[1] <= right[0] for left, right in pairwise(spans))
        for start, end in spans:
            assert text[start:end] == text[start:end].strip() != ""
            assert not (text[start - 1 : start].isascii() and text[start - 1 : start].isalnum())
            assert not unicodedata.combining(text[end : end + 1] or " ")


@given(TEXTS)
def test_a_long_line_gives_the_same_matches(text):
    """Short lines are searched in excerpts, and long ones whole."""
    before = "Nothing here. " * 80

    def matches(line, offset):
        return [
            (match.seed, match.kind, match.score, [(a - offset, b - offset) for a, b in match.spans])
            for match in finder(*SEEDS)(line)
        ]

    assert matches(before + text, len(before)) == matches(text, 0)
