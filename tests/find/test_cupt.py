"""Reading, writing and scoring .cupt files."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unidiom import Finder, UnidiomError
from unidiom.evaluate.cupt import Counts, score_files
from unidiom.text.cupt import Annotation, read_cupt

AWKWARD = """\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# text = Deu no pé, passeio.
1|Deu|dar|VERB|_|_|0|root|_|_|1:VID;2:LVC.full
2-3|no|_|_|_|_|_|_|_|_|*
2|em|em|ADP|_|_|4|case|_|_|1
3|o|o|DET|_|_|4|det|_|_|1
4|pé|_|NOUN|_|_|1|obl|_|SpaceAfter=No|1
4.1|deu|dar|VERB|_|_|_|_|1:conj|_|*
5|,|,|PUNCT|_|_|6|punct|_|_|*
6|passeio|passeio|NOUN|_|_|1|obj|_|SpaceAfter=No|2
7|.|.|PUNCT|_|_|1|punct|_|_|*

""".replace("|", "\t")


def rewritten(path):
    return "".join(sentence.formatted(sentence.annotations) for sentence in read_cupt(path))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_ranges_and_empty_nodes_are_read_and_written_back(tmp_path, ending):
    path, text = tmp_path / "a.cupt", AWKWARD.replace("\n", ending)
    path.write_bytes(text.encode())
    (sentence,) = read_cupt(path)
    assert sentence.annotations == (((0, 1, 2, 3), "VID"), ((0, 6), "LVC.full"))
    assert (sentence.lemmas[3], sentence.heads[6]) == ("pé", 0)
    assert rewritten(path) == text


def test_joined_archives_are_both_read_and_a_cut_one_is_refused(tmp_path):
    path, packed = tmp_path / "a.cupt.gz", gzip.compress(AWKWARD.encode("utf-8-sig"))
    path.write_bytes(packed * 2)
    assert len(read_cupt(path)) == 2
    path.write_bytes(packed[:-20])
    with pytest.raises(UnidiomError, match=r"a\.cupt\.gz is truncated"):
        read_cupt(path)


@given(
    st.sets(
        st.tuples(st.frozensets(st.integers(0, 7), min_size=1), st.sampled_from(["VID", "LVC.full"])),
        max_size=12,
    ),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_annotations_change_only_the_last_column(tmp_path_factory, drawn, ending):
    path, text = tmp_path_factory.getbasetemp() / "a.cupt", AWKWARD.replace("\n", ending)
    path.write_bytes(text.encode())
    annotations = sorted(Annotation(tuple(sorted(positions)), category) for positions, category in drawn)
    written = read_cupt(path)[0].formatted(annotations)
    path.write_bytes(written.encode())
    assert list(read_cupt(path)[0].annotations) == annotations
    old, new = ([line.rsplit("\t", 1)[0] for line in own.split(ending)] for own in (text, written))
    assert old == new


def test_conllu_gains_the_column(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text("".join(line.rsplit("\t", 1)[0] + "\n" for line in AWKWARD.splitlines()[1:]), "utf-8")
    annotations = [Annotation((0, 1, 2, 3), "VID"), Annotation((0, 6), "LVC.full")]
    assert read_cupt(path)[0].formatted(annotations) == AWKWARD


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tADP", " ADP", "line 5: 10 columns, not 11"),
        ("3\to\t", "9\to\t", "line 6: the ID is '9', not 3"),
        ("\t4\tdet", "\tfour\tdet", "line 6: HEAD is 'four'"),
        ("_\t*\n2\t", "_\t1\n2\t", "line 4: the range 2-3 is annotated"),
        ("1:VID;", "VID;", "line 3: PARSEME:MWE is"),
        ("1:VID;", "1;", "line 3: expression 1 has no category"),
    ],
)
def test_a_malformed_row_is_refused_with_its_file_and_line(tmp_path, old, new, message):
    (tmp_path / "a.cupt").write_text(AWKWARD.replace(old, new), "utf-8")
    with pytest.raises(UnidiomError, match=rf"a\.cupt, {message}"):
        read_cupt(tmp_path / "a.cupt")


def test_the_finder_uses_a_files_own_lemmas_and_text(tmp_path):
    (tmp_path / "a.cupt").write_text(AWKWARD, "utf-8")
    (match,) = Finder(["dar em o pé"], lang="xx").scan_file(tmp_path / "a.cupt")
    assert (match.line, match.text, match.context.text) == (3, "Deu no pé", "Deu no pé, passeio.")


def test_scores_of_every_subset(write_cupt):
    train = write_cupt("train.cupt", "gave=give/1:VPC up/1")
    gold = write_cupt(
        "gold.cupt", "gave=give/1:VPC up/1", "gives=give/1:VPC it up/1", "break/1:VID the/1 ice/1", "go up"
    )
    system = write_cupt(
        "system.cupt", "gave=give/1:VID up/1", "gives=give it up", "break/1:VID the ice/1", "go/1:VPC up/1"
    )
    scores = score_files(gold, system, train)
    assert scores == {
        "mwe": Counts(1, 3, 3),
        "token": Counts(4, 6, 7),
        "continuous": Counts(1, 2, 2),
        "discontinuous": Counts(0, 1, 1),
        "seen": Counts(1, 1, 2),
        "unseen": Counts(0, 2, 1),
        "variant": Counts(0, 0, 1),
        "identical": Counts(1, 1, 1),
    }
    assert (scores["seen"].precision, scores["seen"].recall, scores["seen"].f) == (1, 0.5, 2 / 3)


def test_dev_may_count_as_seen_too(write_cupt):
    train, dev = write_cupt("train.cupt", "give/1:VPC up/1"), write_cupt("dev.cupt", "go/1:VPC on/1")
    gold = write_cupt("gold.cupt", "give/1:VPC up/1", "go/1:VPC on/1")
    assert [score_files(gold, gold, *seen)["unseen"].gold for seen in ([train], [train, dev])] == [1, 0]


def test_tokens_are_counted_under_the_best_pairing(write_cupt):
    # The largest overlap, of 3, would leave nothing for the other pair.
    gold = write_cupt("gold.cupt", "a/1:X b/1 c/1 d/1 e/1 f/2:X g/2")
    system = write_cupt("system.cupt", "a/1:X b/1 c/2:X d/2 e/2 f/2 g/2")
    assert score_files(gold, system)["token"] == Counts(4, 7, 7)


@pytest.mark.parametrize(
    ("sentences", "message"),
    [(["a b", "c x"], "line 4: sentence 2 is not the one"), (["a b"], "has 2 sentences")],
)
def test_other_sentences_are_refused(write_cupt, sentences, message):
    with pytest.raises(UnidiomError, match=message):
        score_files(write_cupt("gold.cupt", "a/1:X b/1", "c d"), write_cupt("system.cupt", *sentences))


def test_an_empty_or_untagged_system_file_is_refused_not_scored_zero(write_cupt):
    gold, system = write_cupt("gold.cupt", "a/1:X b/1"), write_cupt("system.cupt")
    with pytest.raises(UnidiomError, match="holds no sentences"):
        score_files(gold, system)
    system.write_text(write_cupt("system.cupt", "a b").read_text().replace("\t*", ""))
    with pytest.raises(UnidiomError, match="no PARSEME:MWE column"):
        score_files(gold, system)
