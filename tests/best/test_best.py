"""The method `best`, with DistilBERT."""

import math
from dataclasses import replace

import numpy as np
import pytest

from unidiom import UnidiomError
from unidiom.corpus.sampling import Sample
from unidiom.evaluate.semeval import Target
from unidiom.experiments.fitting import Example, fit, held_out_weights
from unidiom.lm.models import Models
from unidiom.paraphrase.best.candidates import Proposal, is_acceptable
from unidiom.paraphrase.best.features import Evidence, gather
from unidiom.paraphrase.best.languages import language_of
from unidiom.paraphrase.best.parts import PARTS
from unidiom.paraphrase.best.ranking import fitted_weights, rank
from unidiom.paraphrase.building import build_entries, context_vectors, split_senses
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import locate
from unidiom.text.spans import Context

SETTINGS = Settings.of(model="distilbert/distilbert-base-uncased", clustering="none")
SENTENCES = (
    "She called the police from her cellular phone.",
    "His cellular phone rang during the concert.",
    "I bought a cellular phone with a better camera.",
)
WORK = [("cellular phone", Sample(tuple(locate(text, "cellular phone") for text in SENTENCES)))]


@pytest.fixture(scope="module")
def models():
    return Models(SETTINGS.model, "fast", cached=True)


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
    assert not any("phone" in text or "cellular" in text for text in texts(entry)[1:3])


@pytest.mark.parametrize("part", [part for part in PARTS if part != "plurals"])
def test_an_ablation_changes_the_result_and_costs_no_pass(models, part):
    whole = built(models)
    passes = models.passes
    assert built(models, part).senses[0].paraphrases != whole.senses[0].paraphrases
    assert models.passes == passes


def test_skipping_a_shape_gives_what_dropping_it_afterwards_would(models):
    (cluster,) = split_senses(WORK, SETTINGS, models)[2]
    evidence, without = gather(models, cluster, "en"), ("kept-words", "pairs")
    assert evidence.features.keys() == fitted_weights().keys()
    assert texts(built(models, *without)) == [each.text for each in rank(evidence, fitted_weights(), without)]


def test_a_plural_that_the_corpus_lacks_borrows_its_singular(models):
    entry, context = built(models), locate("Cellular phones ring.", "cellular phones")
    (pooled,) = retrieve(Lexicon(SETTINGS, {entry.form: entry}), models, [context])
    assert pooled.sense == 0
    assert "phones" in [paraphrase.text for paraphrase in pooled.paraphrases]
    unpooled = SETTINGS.model_copy(update={"without": ("plurals", "pairs", "kept-words")})
    assert retrieve(Lexicon(unpooled, {entry.form: entry}), models, [context])[0].sense is None


def test_a_and_an_look_alike_to_best_but_not_to_the_paper(models):
    contexts = [Context.from_parts(f"He is {article} ", "old hand", " at it.") for article in ("a", "an")]
    assert np.array_equal(*context_vectors(models, contexts, SETTINGS))
    assert not np.allclose(
        *context_vectors(models, contexts, SETTINGS.model_copy(update={"method": "paper"}))
    )


@pytest.mark.parametrize("lang", ["en", "sw"])
def test_one_gapped_sentence_is_enough_with_or_without_patterns(models, lang):
    context = Context("They threw her under the bus.", ((5, 10), (15, 28)))
    (result,) = retrieve(Lexicon(Settings.of(model=SETTINGS.model, lang=lang), {}), models, [context])
    assert len(result.paraphrases) == 20
    assert all(math.isfinite(each.score) and math.isfinite(each.inner) for each in result.paraphrases)
    assert context.replaced(result.best) == f"They {result.best} her."


@pytest.mark.parametrize(
    "text", ["swan songs", "song swan", "the end", "songs", "up", "end end", "2019", "shit"]
)
def test_copies_fragments_and_obscenities_are_no_paraphrases(text):
    assert is_acceptable("final song", "swan song", language_of("en"))
    assert not is_acceptable(text, "swan song", language_of("en"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"without": ["glos"]}, "did you mean 'gloss'"),
        ({"without": ["gloss"], "method": "paper"}, "method best"),
    ],
)
def test_bad_ablations_are_refused(settings, message):
    with pytest.raises(UnidiomError, match=message):
        Settings.of(**settings)


def test_fitting_finds_the_telling_feature_and_holds_types_out():
    random = np.random.default_rng(0)
    proposals = tuple(Proposal(str(number), "single", {}, 0) for number in range(8))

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
