"""Rewriting with the built-in dictionary and the real model."""

import shutil
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unidiom
from unidiom.lm.judging.evidence import Case
from unidiom.lm.judging.judge import Judge, judge_of, reader_of
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.records import Paraphrase
from unidiom.rewrite.rewriter import Rewriter
from unidiom.rewrite.starter import build_starter, read_uses
from unidiom.store import digests
from unidiom.text.spans import Context

IDIOM, PLAIN = "His uncle kicked the bucket last winter.", "His uncle died last winter."


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Prosecutors want to put him behind bars for life.",
            "Prosecutors want to put him in prison for life.",
        ),
        (
            "Her retirement nest egg is invested in bonds.",
            "Her retirement savings fund is invested in bonds.",
        ),
        ("Ask the Harbour Institute, a think tank.", "Ask the Harbour Institute, a research institute."),
        (
            "For ministers the tax is a really hot potato.",
            "For ministers the tax is a really awkward problem.",
        ),
        (
            "The police caught some big fish in their inquiry.",
            "The police caught some major targets in their inquiry.",
        ),
        ("Her better half, Tom, cooked dinner.", "Her partner, Tom, cooked dinner."),
        ("THE FOUNDER THREW IN THE TOWEL.", "THE FOUNDER GAVE UP."),
        ("The beans were spilled before the party.", "The secret was revealed before the party."),
        ("Last month she hit the road early.", "Last month she left early."),
        ("For that government it was the last straw.", "For that government it was the final provocation."),
    ],
)
def test_idioms_are_put_in_plain_words(text, expected):
    assert unidiom.rewrite(text) == expected


def test_a_headline_keeps_its_capitals_and_a_lone_a_is_no_article():
    assert unidiom.rewrite("Minister Throws eBay Under the Bus", threshold=0) == "Minister Betrays eBay"
    assert (
        unidiom.rewrite("Our Plan A ballpark figure fell.", threshold=0) == "Our Plan A rough estimate fell."
    )


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("The minister came under fire for his remarks about teachers.", "faced criticism"),
        ("The patrol came under fire from snipers near the border.", "was attacked"),
        ("Her father put his foot down and banned the party.", "insisted firmly"),
        ("The driver put his foot down and overtook the lorry.", "accelerated"),
    ],
)
def test_the_sentence_chooses_the_sense(rewriter, text, meaning):
    ((change,),) = rewriter.changes([text], threshold=0)
    assert change.meaning == meaning


@pytest.mark.parametrize(
    "text", ["He spilled the beans on the kitchen floor.", "The ship broke the ice in the frozen harbour."]
)
def test_literal_uses_stay_unless_the_threshold_is_lowered(text):
    assert unidiom.rewrite(text) == text
    assert unidiom.rewrite(text, threshold=0) != text


@pytest.mark.parametrize(
    ("text", "glossed"),
    [
        ('"We were sitting ducks," she said.', '"We were sitting ducks [easy targets]," she said.'),
        ("This cloud has a silver lining.", "This cloud has a silver lining [positive aspect]."),
        (
            "Now he is on very thin ice with his boss.",
            "Now he is on very thin ice [in a risky position] with his boss.",
        ),
    ],
)
def test_what_must_not_be_replaced_is_still_glossed_once(text, glossed):
    assert unidiom.rewrite(text) == text
    assert unidiom.rewrite(text, gloss=True) == glossed
    assert unidiom.rewrite(glossed, gloss=True) == glossed


@pytest.mark.parametrize(
    "text",
    [
        "The idiom spill the beans means to reveal a secret.",
        "The phrase *kick the bucket* is too blunt.",
        "People often misspell toe the line in their essays.",
    ],
)
def test_an_idiom_that_is_only_mentioned_stays(rewriter, text):
    ((change,),) = rewriter.changes([text], threshold=0)
    assert change.confidence < 0.5


def test_a_listed_term_is_reported_unless_it_is_clearly_literal(tmp_path):
    (tmp_path / "own.tsv").write_text("bus factor\tstaff redundancy\nparking lot\tlist of deferred topics\n")
    texts = ["Our bus factor is too low.", "Avoid the term bus factor.", "I left my car in the parking lot."]
    (_,), (mention,), literal = Rewriter(add=[tmp_path / "own.tsv"]).changes(texts)
    assert not mention.edits and not literal


def test_the_judges_answers_share_out_all_the_probability():
    judge = judge_of("en")
    sentence = Context.from_parts("The bank ", "blorped the wug", " and lent them the money to buy a house.")
    apt, inapt = ("approve the mortgage",), ("peel the onions",)
    cases = [Case(sentence, "blorp the wug", own) for own in ((inapt, apt), (apt,), (inapt,), ())]
    both, right, wrong, unlisted = verdicts = judge(reader_of(judge.model, "auto"), cases)
    assert [sum(each[:3]) + sum(each.meanings) for each in verdicts] == pytest.approx([1] * 4)
    assert both.meanings[1] > both.meanings[0]
    assert wrong.none / wrong.meanings[0] > 2 * right.none / right.meanings[0]
    assert unlisted.meanings == ()


def test_the_model_refuses_a_wording_that_breaks_the_sentence(tmp_path):
    (tmp_path / "own.tsv").write_text("round the clock\tcontinuous\tadverb\n")
    text = "The building is guarded round the clock by soldiers."
    (finding,) = unidiom.check(text, add=tmp_path / "own.tsv")
    assert (finding.paraphrase, finding.edits) == ("continuous", ())


def test_a_change_has_its_places(rewriter):
    ((change,),) = rewriter.changes(["To save themselves, they threw her\nunder the bus."], threshold=0)
    assert (change.expression, change.spans) == ("threw under the bus", ((25, 30), (35, 48)))
    assert (change.paraphrase, change.meaning, change.gloss_at) == ("betrayed", "betrayed her", 48)
    assert change.edits == ((25, 30, "betrayed"), (34, 48, ""))


def test_an_endless_stream_is_read_lazily_and_a_batch_changes_nothing(rewriter):
    passages = (IDIOM if number % 100 == 0 else f"Line {number}." for number in count())
    found = list(islice(rewriter.changes(passages), 201))
    assert [number for number, changes in enumerate(found) if changes] == [0, 100, 200]
    assert found[0] == found[200] == next(rewriter.changes([IDIOM]))


@settings(max_examples=8)
@given(st.text(" \t\r\n\x0c\u2028é*<😀\ud800", max_size=8), st.text(" \t\r\n\x00\u0301]>", max_size=8))
def test_every_other_character_stays(before, after):
    text = f"{before} {IDIOM}{after}"
    assert unidiom.rewrite(text, threshold=0) == text.replace(IDIOM, PLAIN)


def test_the_reader_agrees_with_transformers():
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    from unidiom.lm.hub import model_folder

    name = judge_of("en").model
    network = AutoModelForMaskedLM.from_pretrained(model_folder(name)).eval().requires_grad_(False)
    tokenizer, reader = AutoTokenizer.from_pretrained(model_folder(name)), reader_of(name, "auto")
    contexts = [Context.from_parts("They ", "gave up", " at last."), Context.from_parts("", "No", ".")]
    ids = tokenizer(contexts[0].text, return_tensors="pt").input_ids
    states = network(ids, output_hidden_states=True).hidden_states[6][0, 2:4].mean(0)
    assert np.allclose(reader.states(contexts, 6)[0, 0], states, atol=1e-3)
    masked = ids.index_fill(1, torch.tensor([2, 3]), tokenizer.mask_token_id)
    expected = network(masked).logits.log_softmax(-1)[0, [2, 3], ids[0, 2:4]].sum()
    assert reader.log_probabilities(contexts)[0] == pytest.approx(float(expected), abs=1e-2)


def test_a_lexicon_built_from_sentences_rewrites_by_its_nearest_sense(tmp_path):
    from dataclasses import replace

    (tmp_path / "expressions.txt").write_text("hot water\n")
    (tmp_path / "idiomatic.txt").write_text(
        "Her remarks got her in hot water with the boss.\nThe firm is in hot water over its accounts.\n"
    )
    (tmp_path / "literal.txt").write_text("Soak the beans in hot water.\nCook the rice in hot water.\n")
    build_starter(tmp_path / "built", tmp_path)
    built = Lexicon.load(tmp_path / "built")
    entry = built.entries["hot water"]
    figurative, literal = entry.senses
    assert literal.literal and literal.meaning(3) == "(literal)"
    assert (
        unidiom.rewrite("His lies got him in hot water.", tmp_path / "built")
        == "His lies got him in trouble."
    )

    plain = replace(literal, literal=False, paraphrases=(Paraphrase("broth", 0, 0),))
    Lexicon(built.settings, {entry.form: replace(entry, senses=(plain, figurative))}).save(tmp_path / "own")
    text = "His lies got him in hot water. Boil the pasta in hot water."
    expected = "His lies got him in trouble. Boil the pasta in broth."
    assert unidiom.rewrite(text, tmp_path / "own", threshold=0) == expected


def test_a_starter_sentence_without_an_expression_is_refused(tmp_path):
    (tmp_path / "uses.txt").write_text("We cut red tape.\n\nNothing here.\n")
    with pytest.raises(unidiom.UnidiomError, match=r"uses\.txt, line 3: it holds none"):
        read_uses(tmp_path / "uses.txt", ["red tape"])


def test_the_shipped_judges_are_part_of_the_code_that_a_table_depends_on(tmp_path, monkeypatch):
    shutil.copytree(Path(unidiom.__file__).parent / "lm/judging", tmp_path / "unidiom/lm/judging")
    monkeypatch.setattr(digests, "_SOURCES", tmp_path)
    read = partial(digests._read_module.__wrapped__, Judge.__module__)
    before = read()
    (tmp_path / "unidiom/lm/judging/judges/en.json").write_text("{}")
    assert read() != before
