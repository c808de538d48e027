"""What a config means: its mistakes, its layers, and the paths of its cells."""

import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from unidiom import UnidiomError
from unidiom.experiments.cells import cells_of, condition_of, rival, wildcards_of
from unidiom.experiments.config import SUITE
from unidiom.experiments.data import Data
from unidiom.experiments.launching import snakemake_arguments
from unidiom.experiments.layers import as_yaml, load_config, read_config
from unidiom.experiments.tables.grids import sweep
from unidiom.paraphrase.clustering import CLUSTERERS

MODEL = "distilbert/distilbert-base-uncased"
VARIED = load_config(
    {
        "merge": {"models": {"en": [MODEL, "./old/model", "./new/model"]}},
        "caps": {"best": {"pairs": 3}},
        "best": {"en": {"model": "./new/model", "epsilon": 0.25}},
        "sweeps": {"s": {"encoder": [f"finetune {MODEL}"]}},
    }
)


def swept(**axes):
    config = load_config({"sweeps": {"s": axes}})
    return sweep(config, config.sweeps["s"])


def path_of(config, **condition):
    return "/".join(wildcards_of(config, condition).values())


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"clusterring": []}, "unknown key 'clusterring'; did you mean 'clustering'?"),
        ({"clustering": ["xmaens"]}, "clustering.0: unknown value 'xmaens'; did you mean 'xmeans'?"),
        ({"caps": {"ablation": {"expresions": 3}}}, "did you mean 'expressions'?"),
        ({"merge": {"collection": {"sed": 1}}}, "did you mean 'seed'?"),
        ({"languages": ["en", "gal"]}, "did you mean 'gl'?"),
        ({"models": {"en": ["a"], "pt": ["b"]}}, "models has no entry for gl"),
        ({"corpus": {"en": "absent/*.gz"}}, "no corpus shard at absent/*.gz"),
        ({"epsilon": {"distilbert-base-uncsed": 0.3}}, "did you mean 'distilbert-base-uncased'?"),
        ({"build": {"candidats": 3}}, "did you mean 'candidates'?"),
        ({"best": {"en": {"modle": "a"}}}, "best.en: unknown key 'modle'; did you mean 'model'?"),
        (
            {"sweeps": {"s": {"max_sentence": [2]}}},
            "unknown axis 'max_sentence'; did you mean 'max_sentences'?",
        ),
        ({"sweeps": {"s": {"method": ["bets"]}}}, "did you mean 'best'?"),
        ({"sweeps": {"s": {"only": ["unsen"]}}}, "did you mean 'unseen'?"),
        ({"sweeps": {"s": {"lang": ["pr"]}}}, "did you mean 'pt'?"),
        ({"sweeps": {"s": {"split": ["dve"]}}}, "did you mean 'dev'?"),
        ({"sweeps": {"s": {"hidden_words": [0]}}}, "hidden_words: Input should be greater than 0"),
        ({"sweeps": {"s": {"method": "best", "rerank": ["none"]}}}, "rerank has no effect"),
        ({"sweeps": {"s": {"encoder": ["finetune"]}}}, "encoder matters only to STS"),
        ({"benchmarks": {"b": {"lang": "es", "gold": "x.csv"}}}, "models has no entry for es"),
        ({"benchmarks": {"b": {"lang": "en", "gold": "x.csv"}}}, "benchmarks.b.gold: there is no file x.csv"),
        ({"benchmarks": {"b": {"lang": "en", "gold": "LICENSE"}}}, "needs a header row with the columns"),
        ({"build": {"candidates": 0}}, "candidates: Input should be greater than 0"),
        ({"comparisons": {"c": {"method": "best"}}}, "comparisons.c: add versus"),
        ({"comparisons": {"c": {"versus": {"split": "dev"}}}}, "unknown axis 'versus.split'"),
        ({"predictions": {"mine": "absent"}}, "absent must hold <benchmark>/<split>/<lang>.csv"),
        ({"predictions": {"best": "sample"}}, "the name best is taken"),
        ({"predictions": {"mine": "sample"}}, "sample must hold <benchmark>/<split>/<lang>.csv"),
        ({"sweeps": {"s": {"split": "dev", "top": 2}}}, "top: unknown value '2'"),
        ({"sweeps": {"s": {"top": 1}}}, "top matters only to STS"),
        ({"kept": "old"}, "write `predictions: {earlier: old}`"),
    ],
)
def test_a_mistake_is_refused_with_the_nearest_name(values, message):
    with pytest.raises(UnidiomError, match=re.escape(message)):
        config = Data(load_config(values)).config
        sweep(config, config.sweeps.get("s", {"lang": ["en"]}))


def test_a_key_replaces_the_one_that_it_extends_with_a_warning_unless_it_is_merged(monkeypatch):
    monkeypatch.setattr("unidiom.progress.log.warning", lambda text, *values: warnings.append(text % values))
    warnings = []
    merged = load_config({"extends": "semeval.yaml", "merge": {"collection": {"seed": 1}}})
    assert (merged.seed, merged.collection.max_sentences, warnings) == (1, 16, [])
    replaced = load_config({"extends": "semeval.yaml", "collection": {"seed": 1}})
    assert (replaced.seed, replaced.collection.max_sentences) == (1, 300)
    assert ["max_sentences: 16 is dropped" in warning for warning in warnings] == [True]


def test_a_runs_own_record_of_its_config_opens_as_one():
    stored = load_config(read_config(SUITE / "tests/data/released/stored.yaml") | {"kept": None})
    assert stored.caps.ablation.expressions == 12
    assert load_config(yaml.safe_load(as_yaml(stored))) == stored


def test_a_stored_config_may_name_parts_that_best_no_longer_has():
    config = load_config({"build": {"without": ["gloss"]}, "sweeps": {"s": {"without": ["topic plurals"]}}})
    assert (config.settings("en", "best").without, config.sweeps["s"]["without"]) == ((), ["plurals"])


def test_an_inherited_radius_may_name_a_model_that_was_replaced(tmp_path):
    (tmp_path / "parent.yaml").write_text("compared_models: [a/other]\nepsilon: {other: 0.3}")
    config = load_config({"extends": str(tmp_path / "parent.yaml"), "compared_models": []})
    assert config.epsilon == {"other": 0.3}


def test_a_sweep_covers_each_language_with_its_split_and_adds_sts_where_there_is_gold():
    assert [each["lang"] for each in swept(seed=1)] == ["en", "pt", "gl"]
    on_dev = [(each["lang"], each["top"]) for each in swept(split="dev")]
    assert on_dev == [("en", 0), ("en", 3), ("pt", 0), ("pt", 3)]


def test_a_sweep_may_pool_languages_and_gives_sts_controls_no_precision():
    conditions = swept(lang="en+gl", split="test", method=["deleted", "paper"])
    assert [(each["method"], each["top"]) for each in conditions] == [
        ("deleted", 3),
        ("paper", 0),
        ("paper", 3),
    ]


@pytest.mark.parametrize(
    ("condition", "path"),
    [
        ({}, "train/en/paper/distilbert-base-uncased/dbscan/attention"),
        ({"max_sentences": 8, "cap": "none"}, "train/en/paper/distilbert-base-uncased/dbscan/attention"),
        (
            {"min_edit_distance": 0},
            "train/en/paper/distilbert-base-uncased/dbscan,min_edit_distance=0.0/attention",
        ),
        (
            {"clustering": "none", "epsilon": 0.3, "model": "./old/model"},
            "train/en/paper/old-model/none/attention",
        ),
        ({"cap": "best", "method": "head word"}, "train,cap=best/en/head-word/none/none/none"),
        ({"lang": "en+gl", "split": "test", "top": 3}, "test/en+gl/paper/first/dbscan/attention,top=3"),
    ],
)
def test_a_path_says_what_it_holds_and_no_more(condition, path):
    assert path_of(VARIED, **{"lang": "en"} | condition) == f"semeval/{path}"


AXES = {
    "model": st.sampled_from(VARIED.models["en"]),
    "method": st.sampled_from(["paper", "best", "few-shot", "head word"]),
    "cap": st.sampled_from(["none", "best"]),
    "clustering": st.sampled_from(["none", "dbscan", "kmeans-7"]),
    "rerank": st.sampled_from(["none", "random", "attention"]),
    "rerank_seed": st.integers(0, 3),
    "epsilon": st.floats(0.01, 2),
    "min_edit_distance": st.sampled_from([0, 0.2]),
    "keep_all": st.booleans(),
    "precision": st.sampled_from(["auto", "float32", "bfloat16"]),
    "field": st.text("a/,= %{", min_size=1),
    "encoder": st.sampled_from(["", f"finetune {MODEL}"]),
}


CONDITIONS = st.fixed_dictionaries({"lang": st.just("en")}, optional=AXES)


@given(CONDITIONS)
def test_a_path_leads_back_to_its_cell(condition):
    again = condition_of(VARIED, wildcards_of(VARIED, condition))
    assert cells_of(VARIED, again) == cells_of(VARIED, condition)


@settings(max_examples=300)
@given(CONDITIONS, st.sampled_from(["method", "model", "clustering", "rerank", "epsilon"]), st.data())
def test_a_path_leads_back_to_its_rival(condition, axis, data):
    condition[f"versus.{axis}"] = data.draw(AXES[axis])
    again = condition_of(VARIED, wildcards_of(VARIED, condition))
    assert cells_of(VARIED, rival(again)) == cells_of(VARIED, rival(condition))


def test_best_may_have_settings_of_its_own_and_a_config_keeps_its_radius():
    own = {"en": {"model": "a/own", "epsilon": 0.25}}
    config = load_config({"models": {"en": ["xlm-roberta-base"]}, "languages": ["en"], "best": own})
    paper, best = (config.settings("en", method) for method in ("paper", "best"))
    assert (paper.model, paper.epsilon, best.model, best.epsilon) == ("xlm-roberta-base", 0.4, "a/own", 0.25)


def test_a_clustering_method_of_ones_own_gets_its_radius(monkeypatch):
    monkeypatch.setitem(CLUSTERERS, "mine", None)
    config = load_config({"clustering": ["mine"], "epsilon": {"distilbert-base-uncased": 1.5}})
    (cell,) = cells_of(config, {"lang": "en", "clustering": "mine"})
    assert cell["epsilon"] == config.settings("en", clustering="mine").model_settings()["epsilon"] == 1.5


@pytest.mark.parametrize(
    ("build", "endpoint", "expected"),
    [
        ({}, None, "float32"),
        ({"precision": "bfloat16"}, None, "bfloat16"),
        ({"precision": "bfloat16"}, "http://localhost/v1", None),
    ],
)
def test_a_local_few_shot_model_takes_the_runs_precision(build, endpoint, expected):
    config = load_config({"build": build, "fewshot": {"model": "a/model", "endpoint": endpoint}})
    (cell,) = cells_of(config, {"lang": "en", "method": "few-shot"})
    assert cell.get("precision") == expected


def test_generators_take_the_comparisons_cap_unless_they_have_their_own():
    shared = {"comparison": {"expressions": 3}}
    caps = [load_config({"caps": own}).caps for own in (shared, shared | {"generators": {}})]
    assert [str(each.named("generators")) for each in caps] == ["3 expressions", "none"]


def test_a_release_folder_that_lacks_a_language_is_refused(tmp_path):
    with pytest.raises(UnidiomError, match=r"there is no folder .*FR"):
        Data(load_config({"parseme": str(tmp_path), "asmr": {"languages": ["1.3/FR"]}}))


def test_a_target_after_configfile_is_not_swallowed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text("name: 2026-12-26")
    *arguments, option, copy = snakemake_arguments(
        ["--configfile", "mine.yaml", "tune", "--profile=profiles/slurm"]
    )
    assert arguments[-3:] == ["tune", "--profile", str(SUITE / "profiles/slurm")]
    assert (option, json.loads(Path(copy).read_bytes())) == ("--configfiles", {"name": "2026-12-26"})


def test_the_conda_environment_pins_what_the_constraints_pin():
    pins = yaml.safe_load((SUITE / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]
    assert "torch" in " ".join(pins)
    assert set(pins) <= set((SUITE / "envs/constraints.txt").read_text().split())
