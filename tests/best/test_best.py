"""The method `best`, with DistilBERT."""

import gzip
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from unidiom import UnidiomError
from unidiom.corpus.sampling import Sample
from unidiom.evaluate.semeval import Target
from unidiom.experiments.fitting import Example, fit, held_out_weights
from unidiom.lm.models import Models
from unidiom.paraphrase.best.candidates import Proposal, is_acceptable
from unidiom.paraphrase.best.features import Evidence, gather
from unidiom.paraphrase.best.ranking import fitted_weights, rank
from unidiom.paraphrase.building import build_entries, context_vectors, split_senses
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.parts import PARTS
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import locate
from unidiom.text.spans import Context

SETTINGS = Settings.of(
    model="distilbert/distilbert-base-uncased",
    definer="HuggingFaceTB/SmolLM2-135M-Instruct",
    clustering="none",
)
SENTENCES = (
    "She called the police from her cellular phone.",
    "His cellular phone rang during the concert.",
    "I bought a cellular phone with a better camera.",
)
WORK = [("cellular phone", Sample(tuple(locate(text, "cellular phone") for text in SENTENCES)))]


@pytest.fixture(scope="module")
def models():
    return Models(SETTINGS.model, "fast", cached=True, precision="float32")


def built(models, *without):
    return build_entries(WORK, Settings.of(**SETTINGS.model_dump() | {"without": without}), models)[0]


def texts(entry):
    return [paraphrase.text for paraphrase in entry.senses[0].paraphrases]


def test_best_is_the_default_and_ranks_synonyms_first(models):
    entry = built(models)
    scores = [paraphrase.score for paraphrase in entry.senses[0].paraphrases]
    assert SETTINGS.method == "best"
    assert {"cell phone", "mobile phone", "phone", "telephone"} & set(texts(entry)[:3])
    assert "cellular phone" not in texts(entry)
    assert scores == sorted(scores, reverse=True)


def test_without_a_definer_fresh_words_take_second_and_third_place(models):
    assert not any("phone" in text or "cellular" in text for text in texts(built(models, "definitions"))[1:3])
    assert any("phone" in text for text in texts(built(models, "definitions", "variety"))[1:3])


@pytest.mark.parametrize("part", [part for part in PARTS if part != "plurals"])
def test_an_ablation_changes_the_result_and_costs_no_pass(models, part):
    base = ("definitions",) if part == "variety" else ()  # which acts only without a definer
    whole = built(models, *base)
    passes = models.passes
    assert built(models, *base, part).senses[0].paraphrases != whole.senses[0].paraphrases
    assert models.passes == passes


@pytest.mark.parametrize(
    ("without", "expected"),
    [
        ((), {"phone": -1.639, "mobile phone": -1.767, "cell phone": -2.012, "personal phone": -2.93}),
        (
            ("kept-words",),
            {"phone": -1.449, "mobile phone": -1.794, "cell phone": -1.858, "telephone": -3.322},
        ),
        (("definitions",), {"phone": -2.14, "car": -2.81, "cell": -2.81, "cell phone": -2.81}),
        (
            ("definitions", "variety"),
            {"phone": -2.14, "cell phone": -2.81, "mobile phone": -3.003, "personal phone": -3.61},
        ),
    ],
)
def test_the_leading_paraphrases_and_their_scores(models, without, expected):
    leading = {each.text: each.score for each in built(models, *without).senses[0].paraphrases[:4]}
    assert list(leading) == list(expected)
    assert leading == pytest.approx(expected, abs=0.01)


def test_without_ranking_the_definer_answers_alone_and_in_its_own_order(models, monkeypatch):
    alone, after = {"handset": -1.0, "gadget": -1.2, "hand set": -3.0}, {"pager": -0.9, "gadget": -1.2}
    monkeypatch.setattr("unidiom.paraphrase.best.definitions._answers", lambda *_: [alone, after])
    settings = SETTINGS.model_copy(update={"without": ("ranking",)})
    (entry,) = build_entries(WORK, settings, Models(SETTINGS.model, "fast"))
    assert texts(entry) == ["gadget", "pager", "handset"]


def test_beams_keep_their_ranking_since_t5_has_no_definer_to_answer_alone():
    proposals = tuple(Proposal(text, "beam", 0, 0) for text in ("finale", "farewell"))
    evidence = Evidence("swan song", proposals, {"context": np.array([-2.0, -1.0])})
    assert [each.text for each in rank(evidence, {"context": 1}, ["ranking"])] == ["farewell", "finale"]


def test_the_definer_offers_what_no_mask_can(models, monkeypatch):
    (cluster,) = split_senses(WORK, SETTINGS, models)[0].clusters(models.engine)
    answers = {"handheld radio telephone": -0.1, "my cellular phone": -0.1, "Nokia": -0.1}
    monkeypatch.setattr("unidiom.paraphrase.best.definitions._answers", lambda *_: [answers] * 2)
    (evidence,) = gather(models, [cluster], SETTINGS)
    assert evidence.features.keys() == fitted_weights(with_definer=True).keys()
    assert [each.text for each in evidence.proposals if each.shape == "defined"] == [
        "handheld radio telephone"
    ]
    assert rank(evidence, fitted_weights(with_definer=True))[0].text == "handheld radio telephone"


def test_only_best_has_a_definer_and_only_in_a_language_with_a_prompt():
    assert all(Settings.of(lang=lang).has_definer for lang in ("en", "pt", "gl"))
    others = ({"lang": "es"}, {"method": "paper"}, {"definer": ""}, {"without": ["definitions"]})
    assert not any(Settings.of(**settings).has_definer for settings in others)


def test_a_lexicon_that_names_no_definer_never_fetches_one(tmp_path):
    stored = gzip.decompress((Path(__file__).parent.parent / "data/lexicon-format-1").read_bytes())
    (tmp_path / "lexicon").write_bytes(gzip.compress(stored.replace(b'"paper"', b'"best"', 1)))
    settings = Lexicon.load(tmp_path / "lexicon").settings
    assert (settings.method, settings.definer) == ("best", "")


def test_a_plural_that_the_corpus_lacks_borrows_its_singular(models):
    entry, context = built(models), locate("Cellular phones ring.", "cellular phones")
    (pooled,) = retrieve(Lexicon(SETTINGS, {entry.form: entry}), models, [context])
    assert pooled.sense == 0
    assert "phones" in [paraphrase.text for paraphrase in pooled.paraphrases]
    unpooled = SETTINGS.model_copy(update={"without": ("plurals", "kept-words")})
    assert retrieve(Lexicon(unpooled, {entry.form: entry}), models, [context])[0].sense is None


def test_a_and_an_look_alike_to_best_but_not_to_the_paper(models):
    contexts = [Context.from_parts(f"He is {article} ", "old hand", " at it.") for article in ("a", "an")]
    assert np.array_equal(*context_vectors(models, contexts, SETTINGS))
    assert not np.allclose(
        *context_vectors(models, contexts, SETTINGS.model_copy(update={"method": "paper"}))
    )


@pytest.mark.parametrize("lang", ["en", "sw"])
def test_one_gapped_sentence_is_enough_in_any_language(models, lang):
    context = Context("They threw her under the bus.", ((5, 10), (15, 28)))
    settings = SETTINGS if lang == "en" else Settings.of(model=SETTINGS.model, lang=lang)
    (result,) = retrieve(Lexicon(settings, {}), models, [context])
    assert len(result.paraphrases) == 20
    assert all(math.isfinite(each.score) and math.isfinite(each.inner) for each in result.paraphrases)
    assert context.replaced(result.best) == f"They {result.best} her."


@pytest.mark.parametrize(
    "text", ["swan songs", "song swan", "the end", "songs", "up", "end end", "2019", "shit", "last swan song"]
)
def test_copies_fragments_and_obscenities_are_no_paraphrases(text):
    assert is_acceptable("final song", "swan song", SETTINGS)
    assert not is_acceptable(text, "swan song", SETTINGS)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"without": ["plural"]}, "did you mean 'plurals'"),
        ({"without": ["ranking"], "definer": ""}, "only the definer answers, and there is none"),
        ({"without": ["plurals"], "method": "paper"}, "method best"),
        ({"definer": SETTINGS.definer, "lang": "es"}, "no prompt for a definer in es"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(UnidiomError, match=message):
        Settings.of(**settings)


def test_fitting_finds_the_telling_feature_and_holds_types_out():
    random = np.random.default_rng(0)
    proposals = tuple(Proposal(str(number), "single", 0, 0) for number in range(8))

    def example(name):
        features = {"telling": random.normal(size=8), "noise": random.normal(size=8)}
        merit = np.eye(8)[features["telling"].argmax()]
        return Example(name, Evidence(name, proposals, features), (Target(name, name),), merit)

    examples = [example(f"type {number}") for number in range(30)]
    weights = fit(examples)
    assert weights["telling"] > 4 * abs(weights["noise"])
    spoilt = [replace(examples[0], merit=50 * examples[0].merit[::-1]), *examples[1:]]
    assert held_out_weights(spoilt)["type 0"] == held_out_weights(examples)["type 0"]
    assert held_out_weights(spoilt)["type 1"] != held_out_weights(examples)["type 1"]
