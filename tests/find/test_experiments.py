"""The jobs and tables of `asmr_tables`, run without Snakemake."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from unidiom import UnidiomError
from unidiom.evaluate.catchphrase import read_examples
from unidiom.experiments.asmr import parseme, snowclones
from unidiom.experiments.asmr.planning import plan_asmr
from unidiom.experiments.asmr.snowclone_tables import detection
from unidiom.experiments.config import load_config
from unidiom.experiments.plan import Plan
from unidiom.experiments.rendering import write_table
from unidiom.find.allusions import AllusionDetector

FUNCTIONS = {
    "fetch_model": lambda out, name: None,
    "snowclones": snowclones.score_snowclones,
    "candidates": parseme.score_candidates,
    "semantic": parseme.score_semantics,
    "thresholds": parseme.sweep_thresholds,
    "taggers": parseme.run_taggers,
    "table": write_table,
}


def planned(**config):
    plan = Plan(load_config(config))
    plan_asmr(plan)
    return plan


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """Run a config's jobs, and read each table as {(row..., measure, source): value or note}."""
    monkeypatch.chdir(tmp_path)

    def run(**config):
        for path, job in planned(**config).jobs.items():
            FUNCTIONS[Path(path).parent.name](Path(path), **json.loads(job.arguments))
        return {
            path.stem: {
                tuple(row[:-5]): row[-5] or row[-1]
                for row in csv.reader(path.read_text("utf-8").splitlines())
            }
            for path in tmp_path.glob("results/work/table/*/*.csv")
        }

    return run


def test_a_release_folder_works_as_it_is(tables, sample, tmp_path):
    shutil.copytree(sample / "parseme/1.2/PT", tmp_path / "release/PT")
    encoder = "sentence-transformers/all-MiniLM-L6-v2"
    made = tables(parseme="release", asmr={"languages": ["1.3/PT"], "encoder": encoder})
    assert set(made) == {"taggers", *(f"table{number}" for number in (4, 5, 6, 7, 9, 11, 13, 14, 15))}
    assert {path.name for path in tmp_path.rglob("*.png")} == {"figure1.png", "figure2.png"}
    assert made["table5"]["1.3/PT", "exact F", "published"] == "58.5"
    assert 50 < float(made["table5"]["1.3/PT", "exact F", "computed"]) < 100
    assert made["table6"]["Seen", "fuzzy", "computed"] == made["table14"]["1.3/PT", "Seen", "computed"]
    assert made["table11"]["1.3/PT", "exact semantic", "computed"] in ("0.1", "0.4", "0.7")
    assert made["table7"]["1.3/PT", "fez pergunta", "fez visita", "Subset", "computed"] == "unseen"
    assert made["table9"]["test", "Snowclones", "computed"] == "6"


@pytest.mark.parametrize("languages", [["1.3/FR"], ["1.3/FR", "1.1/EN"]])
def test_a_language_that_is_not_at_hand_is_not_run(tables, languages):
    table = tables(asmr={"languages": languages})["table5"]
    assert table["1.3/FR", "exact F", "computed"].startswith("not run: ")
    assert table["Mean", "exact F", "computed"] == table[languages[-1], "exact F", "computed"]


def test_a_release_folder_that_lacks_a_language_is_refused(tmp_path):
    with pytest.raises(UnidiomError, match=r"there is no folder .*FR"):
        planned(parseme=str(tmp_path), asmr={"languages": ["1.3/FR"]})


def test_without_a_mirror_every_download_has_a_checksum():
    jobs = planned(extends="semeval.yaml").jobs
    downloads = [json.loads(job.arguments) for path, job in jobs.items() if "fetch_data" in path]
    assert len(downloads) == 3 + 17
    assert all(len(download["sha256"]) == 64 for download in downloads)


def test_catchphrase_rows_keep_their_quotes_and_a_bad_one_is_refused(tmp_path):
    (tmp_path / "rows").write_text('to be or not,"to see, or not , 1\n')
    assert read_examples(tmp_path / "rows") == [("to be or not", '"to see, or not', True)]
    (tmp_path / "rows").write_text("a b,a c,0\na b,a c\n")
    with pytest.raises(UnidiomError, match="rows, line 2"):
        read_examples(tmp_path / "rows")


def test_an_allusion_to_a_new_seed_is_told_from_chance(sample):
    examples = read_examples(sample / "catchphrase/snowclone_reference_data_train")
    detector = AllusionDetector(
        [example[:2] for example in examples], [example.label for example in examples]
    )
    seed = "a rolling stone gathers no moss"
    assert detector(seed, "A rolling release gathers no moss!")
    assert not detector(seed, "there is no moss on a wall")
    assert detector.score(seed, "") == 0


def test_table_4_on_catchphrase(mirror, tmp_path):
    files = {
        split: mirror / f"catchphrase/snowclone_reference_data_{split}" for split in ("train", "val", "test")
    }
    snowclones.score_snowclones(tmp_path / "scores.json", files)
    f = {cell.row[0]: cell for cell in detection(tmp_path / "scores.json").cells if cell.column == "F"}
    for mode in ("exact", "fuzzy", "combined"):
        assert f[f"ASMR {mode}"].value == pytest.approx(f[f"ASMR {mode}"].published, abs=0.02)
    assert f["partial_ratio (control)"].value == pytest.approx(0.879, abs=0.005)
    assert f["best"].value >= 0.90
