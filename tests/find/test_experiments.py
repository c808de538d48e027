"""CATCHPHRASE and PARSEME as the workflow reads and scores them."""

import pytest

from unidiom import UnidiomError
from unidiom.evaluate.catchphrase import read_examples
from unidiom.experiments.asmr import parseme, snowclones
from unidiom.experiments.scores import read_scores
from unidiom.find.allusions import AllusionDetector


def test_from_release_1_2_an_expression_of_dev_counts_as_seen(sample):
    corpus = parseme.Corpus.read(
        dict.fromkeys(("dev", "test"), sample / "parseme/1.2/PT/test.cupt")
        | {"train": sample / "parseme/1.2/PT/train.cupt"}
    )
    unseen = [corpus.scorer(release)([[]] * len(corpus.test))["unseen"].gold for release in ("1.1", "1.2")]
    assert unseen[0] > unseen[1] == 0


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
    snowclones.score_snowclones(tmp_path / "scores.csv", tmp_path / "curves.json", files)
    f = read_scores([tmp_path / "scores.csv"]).query("measure == 'F'").set_index("method").value
    for mode, published in {"exact": 0.79, "fuzzy": 0.84, "combined": 0.84}.items():
        assert f[f"ASMR {mode}"] == pytest.approx(published, abs=0.02)
    assert f["partial_ratio (control)"] == pytest.approx(0.879, abs=0.005)
    assert f["best (supervised)"] >= 0.90
