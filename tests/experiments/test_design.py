"""What a config means, and which changes give a cell a new name."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from unidiom import UnidiomError
from unidiom.experiments.config import SUITE, load_config, read_config
from unidiom.experiments.design import Design
from unidiom.experiments.launching import snakemake_arguments
from unidiom.experiments.paraphrasing.tasks import read_benchmark

MODEL = "distilbert/distilbert-base-uncased"


def design(pins=None, **values):
    return Design(load_config(values), pins)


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
    ],
)
def test_a_mistake_is_refused_with_the_nearest_name(values, message):
    with pytest.raises(UnidiomError, match=re.escape(message)):
        made = design(**values)
        made.sweep(made.config.sweeps.get("s", {"lang": ["en"]}))


def test_a_key_replaces_the_one_that_it_extends_with_a_warning_unless_it_is_merged(monkeypatch):
    monkeypatch.setattr("unidiom.progress.log.warning", lambda text, *values: warnings.append(text % values))
    warnings = []
    merged = load_config({"extends": "semeval.yaml", "merge": {"collection": {"seed": 1}}})
    assert (merged.seed, merged.collection.max_sentences, warnings) == (1, 16, [])
    replaced = load_config({"extends": "semeval.yaml", "collection": {"seed": 1}})
    assert (replaced.seed, replaced.collection.max_sentences) == (1, 300)
    assert ["max_sentences: 16 is dropped" in warning for warning in warnings] == [True]


def test_a_runs_own_record_of_its_config_opens_as_one():
    stored = load_config(read_config(SUITE / "tests/data/released/stored.yaml"))
    assert stored.caps.ablation.expressions == 12
    assert load_config(yaml.safe_load(stored.as_yaml())) == stored


def test_an_inherited_radius_may_name_a_model_that_was_replaced():
    assert design(extends="paper.yaml", compared_models=[], mirror=str(SUITE / "sample")).config.epsilon


def test_a_sweep_covers_each_language_with_its_split_and_adds_sts_where_there_is_gold():
    assert design().sweep({"seed": [1]}) == [{"seed": 1, "lang": lang} for lang in ("en", "pt", "gl")]
    on_dev = design().sweep({"split": ["dev"]})
    assert [(each["lang"], each.get("top")) for each in on_dev] == [
        ("en", None),
        ("en", 3),
        ("pt", None),
        ("pt", 3),
    ]


def test_a_sweep_may_pool_languages_and_gives_sts_controls_no_precision():
    conditions = design().sweep({"lang": ["en+gl"], "split": ["test"], "method": ["deleted", "paper"]})
    assert [(each["method"], each.get("top")) for each in conditions] == [
        ("deleted", 3),
        ("paper", None),
        ("paper", 3),
    ]
    assert len(design().scores(**conditions[-1]).answers) == 2


def test_encoders_share_a_cells_predictions_and_each_is_named_in_its_scores():
    made, names = design(), ["finetune", f"finetune {MODEL}", MODEL]
    scores = [
        made.scores(**each) for each in made.sweep({"lang": ["pt"], "split": ["dev"], "encoder": names})
    ]
    assert [each.labels["encoder"] for each in scores] == [
        "distilbert-base-multilingual-cased+assin2",
        "distilbert-base-uncased+assin2",
        "distilbert-base-uncased",
    ]
    assert len({each.answers[0] for each in scores}) == 3
    assert len({each.answers[0].cell for each in scores}) == 1


def test_generators_take_the_comparisons_cap_unless_they_have_their_own():
    shared = {"comparison": {"expressions": 3}}
    caps = [design(caps=own).split("en", cap="generators") for own in (shared, shared | {"generators": {}})]
    assert [each.settings["expressions"] for each in caps] == [3, None]


def test_a_new_radius_leaves_other_clusterings_and_models_alone():
    before, after = design(), design(epsilon={"distilbert-base-uncased": 0.35})
    conditions = [{"lang": "en"}, {"lang": "en", "clustering": "none"}, {"lang": "pt"}]
    assert [before.cell(**each).digest == after.cell(**each).digest for each in conditions] == [
        False,
        True,
        True,
    ]


def test_a_cells_name_covers_the_revision_and_the_precision():
    def name(precision, revision):
        pins = {"precision": precision, "kept": {}, "models": {MODEL: (f"{MODEL}@{revision}", "")}}
        return design(pins).cell("en").digest

    assert len({name("float32", "a"), name("float32", "a"), name("bfloat16", "a"), name("float32", "b")}) == 3


def test_a_cells_name_covers_its_code_and_data_but_not_its_comments(tmp_path):
    package = shutil.copytree(SUITE / "src/unidiom", tmp_path / "src/unidiom")
    for folder in ("config", "sample"):
        (tmp_path / folder).symlink_to(SUITE / folder)
    code = """if True:
        from unidiom.experiments.config import load_config
        from unidiom.experiments.design import Design
        print(*(Design(load_config({})).cell("en", method=method).digest for method in ("paper", "best")))"""

    def names(file, added):
        with (package / file).open("a") as text:
            text.write(added)
        return subprocess.check_output([sys.executable, "-c", code], cwd=package.parent).split()

    paper, best = names("paraphrase/reranking.py", "")
    assert names("paraphrase/reranking.py", "# A comment.\n") == [paper, best]
    assert [name in (paper, best) for name in names("paraphrase/best/weights.json", " ")] == [True, False]
    assert paper not in names("paraphrase/reranking.py", "SEEDED_RERANKERS += ()\n")


def test_a_changed_benchmark_file_is_never_answered_from_before(tmp_path):
    mirror = shutil.copytree(SUITE / "sample", tmp_path / "mirror")
    before = design(data="public", mirror=str(mirror)).cell("en").digest
    train = mirror / "semeval2022/SubTaskB/TrainData/train_data.csv"
    train.write_bytes(train.read_bytes().replace(b" the ", b" one ", 1))
    assert design(data="public", mirror=str(mirror)).cell("en").digest != before


def test_a_benchmark_is_read_as_a_spreadsheet_saves_it_and_a_bad_row_is_named(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("Expression;Sentence;Paraphrase\r\ntalón;Es su talón.;punto débil\r\n", "cp1252")
    assert [(target.form, target.gold) for target in read_benchmark(path)] == [("talón", "punto débil")]
    for row, message in {
        "Es suyo.,talón,x": "does not hold 'talón'",
        "Su talón.,talón,": "give both",
    }.items():
        path.write_text(f"sentence,expression,paraphrase\n{row}\n", "utf-8")
        with pytest.raises(UnidiomError, match=f"line 2: .*{message}"):
            read_benchmark(path)


def test_a_release_folder_that_lacks_a_language_is_refused(tmp_path):
    with pytest.raises(UnidiomError, match=r"there is no folder .*FR"):
        design(parseme=str(tmp_path)).data.parseme("1.3/FR")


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
