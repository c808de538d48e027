"""What each setting changes, and what a process need not do again."""

import subprocess
import sys

import pytest

from unidiom import Paraphraser
from unidiom.corpus.sampling import Sample
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import locate

SENTENCES = [
    "She put the closed book back on the shelf.",
    "He laid the closed book on the table.",
    "Why he left is still a closed book to me.",
    "Her past remains a closed book to us.",
]
WORK = [("closed book", Sample(tuple(locate(text, "closed book") for text in SENTENCES)))]


@pytest.fixture
def senses(tiny_bert):
    def build(**chosen):
        settings = Settings.of(**{"model": str(tiny_bert), "method": "paper", "clustering": "none", **chosen})
        return build_entries(WORK, settings, Models.of(settings, cached=True))[0].senses

    return build


def test_the_papers_constants_are_settings(senses):
    usual = senses()[0].paraphrases
    assert 10 < len(usual) <= 20  # doubled words collapse
    assert 3 < len(senses(candidates=3)[0].paraphrases) <= 6
    assert 100 < len(senses(candidates=60, rerank="none")[0].paraphrases) <= 120
    assert len(senses(min_edit_distance=0.85)[0].paraphrases) < len(usual)
    fewer = senses(hidden_words=1)[0].paraphrases
    assert {each.text for each in fewer} == {each.text for each in usual}
    assert fewer[0].outer != usual[0].outer


def test_too_few_contexts_are_neither_clustered_nor_reranked(senses):
    assert [len(senses(clustering="kmeans-2", min_to_cluster=least)) for least in (4, 5)] == [2, 1]
    assert senses(min_to_rerank=4) == senses()
    assert senses(min_to_rerank=5) == senses(rerank="none") != senses()


def test_literal_contexts_are_dropped_unless_too_few_would_be_left(senses):
    (sense,) = senses(drop_literal=True, min_sentences=2)
    assert sorted(sense.examples) == sorted(SENTENCES[2:])
    assert senses(drop_literal=True, min_sentences=3) == senses()


@pytest.mark.parametrize(("use_singular", "sense"), [(False, None), (True, 0)])
def test_a_plural_that_the_corpus_lacks_may_take_its_singulars_entry(tiny_bert, use_singular, sense):
    settings = {"model": str(tiny_bert), "method": "paper", "use_singular": use_singular}
    paraphraser = Paraphraser.build(["closed book"], SENTENCES, clustering="none", **settings)
    assert paraphraser("They are closed books to me.", "closed books").sense == sense


@pytest.mark.parametrize("engine", ["fast", "exact"])
def test_each_precision_has_its_own_results(senses, engine):
    wide, narrow = (senses(engine=engine, precision=name)[0].paraphrases for name in ("float32", "bfloat16"))
    assert wide != narrow
    assert wide[0].score == pytest.approx(narrow[0].score, abs=0.05)


def test_exact_stays_in_float32_where_bfloat16_is_faster(tiny_bert, monkeypatch):
    monkeypatch.setattr("unidiom.lm.precision.fastest_precision", lambda _device: "bfloat16")
    assert [Models(str(tiny_bert), engine).precision for engine in ("fast", "exact")] == [
        "bfloat16",
        "float32",
    ]


def test_many_settings_share_one_network(tiny_bert):
    first, second = (Models.of(Settings.of(model=tiny_bert, seed=seed)) for seed in (0, 1))
    first.engine.vectors([first.engine.frame(WORK[0][1].contexts[0])])
    assert first.engine.network is second.engine.network
    assert (first.passes, second.passes) == (1, 0)


def test_work_that_is_all_in_the_cache_needs_no_torch(tiny_bert):
    program = f"""if True:
        import sys
        from unidiom.corpus.sampling import Sample
        from unidiom.lm.models import Models
        from unidiom.paraphrase.building import build_entries
        from unidiom.paraphrase.lexicon import Lexicon
        from unidiom.paraphrase.paraphraser import retrieve
        from unidiom.paraphrase.settings import Settings
        from unidiom.text.expressions import locate

        contexts = tuple(locate(text, "closed book") for text in {SENTENCES})
        settings = Settings.of(model="{tiny_bert}", method="paper", clustering="kmeans-2")
        models = Models.of(settings, cached=True)
        (entry,) = build_entries([("closed book", Sample(contexts))], settings, models)
        asked = [*contexts, locate("It was his swan song.", "swan song")]
        answers = [each.best for each in retrieve(Lexicon(settings, {{entry.form: entry}}), models, asked)]
        report = str((answers, models.parameters))
    """
    exec(program, here := {})
    command = [sys.executable, "-c", f"{program}\nprint(report, 'torch' in sys.modules)"]
    assert subprocess.check_output(command, encoding="utf-8") == f"{here['report']} False\n"


@pytest.mark.parametrize("tag", ["en-US", "EN", "en_GB"])
def test_a_language_tag_means_its_language(tag):
    assert Settings.of(lang=tag) == Settings.of()
