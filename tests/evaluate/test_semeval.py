import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from unidiom.evaluate.bootstrap import percentage, resampled_weights, spearman
from unidiom.evaluate.matching import head_word, precision_at
from unidiom.evaluate.semeval import Pair, Target, gold_paraphrases, read_pairs
from unidiom.evaluate.sts import read_gold, read_submission, reconstruct_gold, similarities, submission
from unidiom.evaluate.sts_corpora import read_scored_pairs
from unidiom.experiments.config import SUITE
from unidiom.experiments.publishing import published
from unidiom.experiments.scores import read_scores
from unidiom.experiments.tables.paraphrasing import table10
from unidiom.experiments.tables.table import with_rows

GOLD = """ID,DataID,Language,sim,otherID
1,dev.EN.1.1,EN,1,
2,dev.EN.1.2,EN,,3
4,dev.EN.2.1,EN,,5
6,dev.EN.sts.1,EN,0.2,
7,dev.EN.sts.2,EN,0.8,
"""


@given(
    st.lists(
        st.tuples(st.integers(0, 4), st.integers(0, 6), st.sampled_from("abcd")), min_size=8, max_size=30
    )
)
@pytest.mark.filterwarnings("ignore:An input array is constant")
def test_each_bootstrap_draw_is_scipys_spearman_of_the_drawn_rows(rows):
    gold, system, groups = map(list, zip(*rows, strict=True))
    draws, weights = spearman(gold, system, groups).draws, resampled_weights(groups, 0).astype(int)
    for draw in range(3):
        expected = spearmanr(np.repeat(gold, weights[draw]), np.repeat(system, weights[draw])).statistic
        assert draws[draw] == pytest.approx(100 * expected, nan_ok=True, abs=1e-9)


def test_intervals_draw_whole_expression_types():
    hits = [True] * 100 + [False] * 100
    assert percentage(hits, ["a"] * 100 + ["b"] * 100).interval == (0, 100)
    assert percentage(hits, [None] * 200).interval == pytest.approx((43, 57), abs=1.5)


def test_precision_ignores_case_and_spaces_and_counts_unaligned_pairs():
    aligned = Target("swan song", "Two swan songs, one swan song.").aligned("Two Last Acts, one last act.")
    unaligned = Target("swan song", "A swan song.").aligned("Something else entirely!")
    predictions = {aligned.key: ["end", "lastacts"], unaligned.key: ["end"]}
    assert [precision_at(k, [aligned, unaligned], predictions).value for k in (1, 5)] == [0, 50]


def test_ave3_averages_the_embeddings_of_three_rewritings():
    vectors = {"a x": [1, 0], "a y": [0, 1], "a z": [0, 1], "b": [1, 0]}
    pair = Pair("1", "en", "swan song", "a swan song", "b")
    predictions = {Target("swan song", "a swan song").key: ["x", "y", "z", "unused"]}
    results = [
        similarities([pair], predictions, top, lambda texts: np.array([vectors[text] for text in texts]))["1"]
        for top in (1, 3)
    ]
    assert results == pytest.approx([1, 5**-0.5], abs=1e-6)


def test_score_sts_takes_blank_gold_from_the_systems_own_row(tmp_path, cli):
    sims = {1: 0.9, 2: 0.95, 3: 0.5, 4: 0.1, 5: 0.4, 6: 0.3, 7: 0.6}
    rows = ["ID,Language,Setting,Sim", *(f"{id_},EN,pre_train,{sim}" for id_, sim in sims.items())]
    (tmp_path / "gold.csv").write_text(GOLD)
    (tmp_path / "system.csv").write_text("\n".join(rows))
    lines = cli("score", "sts", "gold.csv", "system.csv", "--json", cwd=tmp_path).stdout.splitlines()
    scores = {line["subset"]: line["spearman"] for line in map(json.loads, lines) if line["language"] == "EN"}
    everything = 100 * spearmanr([1, 0.5, 0.4, 0.2, 0.8], [0.9, 0.95, 0.1, 0.3, 0.6]).statistic
    assert scores == pytest.approx({"All": everything, "MWE": 50, "General": 100})

    (tmp_path / "system.csv").write_text("\n".join(rows[:-1]))
    refused = cli("score", "sts", "gold.csv", "system.csv", cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "no Sim for ID 7" in refused.stderr


def test_a_comma_in_a_columns_name_shifts_no_column(tmp_path):
    (tmp_path / "system.csv").write_text('ID,Setting,"Note, free",Sim,Old\n1,pre_train,x,0.9,0.1\n')
    assert read_submission(tmp_path / "system.csv") == {"pre_train": {"1": 0.9}}


def test_a_submission_has_every_row_of_the_organisers_template(mirror):
    """Their scorer crashes unless each language has its rows in both settings, blank where not entered."""
    folder = mirror / "semeval2022/SubTaskB/EvaluationData"
    pairs = read_pairs(folder / "dev.csv")
    written = submission(pairs, {pair.id: 0.5 for pair in pairs if pair.lang == "en"})
    template = (folder / "dev.submission_format.csv").read_text("utf-8-sig")
    expected = template.replace("EN,pre_train,", "EN,pre_train,0.5")
    assert written.startswith("ID,Language,Setting,Sim\n")
    assert sorted(written.splitlines()) == sorted(expected.splitlines())


@pytest.mark.parametrize(("split", "ambiguous"), [("dev", 0), ("eval", 0), ("test", 6)])
def test_reconstructed_gold_is_the_known_gold(mirror, semeval, split, ambiguous):
    path = semeval[split]
    known = (
        path.with_name("dev.gold.csv")
        if split == "dev"
        else mirror.parent / f"checks/{split}.gold.reconstructed.csv"
    )
    if not known.exists():
        pytest.skip(f"no {known.name} beside the mirror")
    general = [pair for file in (mirror / "sts").iterdir() for pair in read_scored_pairs(file)]
    ours = {row.id: row for row in reconstruct_gold(read_pairs(path), general)}
    with known.open(encoding="utf-8-sig") as file:
        theirs = {row["ID"]: row for row in csv.DictReader(file)}
    assert ours.keys() == theirs.keys()
    differing = [
        id_
        for id_, row in theirs.items()
        if (
            ours[id_].sim != pytest.approx(float(row["sim"]), abs=1e-4)
            if row["sim"]
            else ours[id_].other != row["otherID"].removesuffix(".0")
        )
    ]
    assert len(differing) <= ambiguous
    assert split != "dev" or len(read_gold(known)) == 1775


def test_the_real_gold_pairs_and_their_control(semeval):
    pairs = read_pairs(semeval["train"], is_train=True)
    english, portuguese = (
        gold_paraphrases([p for p in pairs if p.lang == lang], True) for lang in ("en", "pt")
    )
    assert (len(english), len(portuguese)) == (2696, 947)
    control = precision_at(1, english, {target.key: head_word(target, "en") for target in english})
    assert control.value == pytest.approx(7.2, abs=0.1)


def test_table_10_is_the_papers(semeval):
    splits = {split: semeval[split] for split in ("train", "dev", "test")}
    table = table10(
        with_rows(read_scores([]), published(SUITE / "config/published.csv", "table10")),
        ["en", "pt", "gl"],
        **splits,
    )
    ours, theirs = (
        {(*row,) for row in own[["Split", "measure", "value"]].to_numpy()}
        for own in (table.computed, table.published)
    )
    assert (len(ours), ours) == (18, theirs)
