"""A benchmark of one's own, and a system's answers to it."""

import pytest

from unidiom import UnidiomError
from unidiom.evaluate.answers import read_runs
from unidiom.evaluate.matching import gold_rank, head_word
from unidiom.evaluate.semeval import Target
from unidiom.evaluate.tasks import read_benchmark, read_task, task_of, write_task


def test_a_benchmark_is_read_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "gold.csv"
    path.write_text("Expression;Sentence;Paraphrase\r\ntalón;Es su talón.;punto débil\r\n", "cp1252")
    assert [(each.id, each.form, each.golds) for each in read_benchmark(path)] == [
        ("1", "talón", ("punto débil",))
    ]


@pytest.mark.parametrize(
    "cell", ["boss; CEO; head", "boss|CEO|head", "boss / CEO / head", "boss\nCEO\nhead;"]
)
def test_any_of_several_answers_is_right(tmp_path, cell):
    (path := tmp_path / "gold.csv").write_text(
        f'sentence,expression,paraphrase\nA top dog.,top dog,"{cell}"\n'
    )
    (target,) = read_benchmark(path)
    assert target.golds == ("boss", "CEO", "head")
    assert (gold_rank(target, ["dog", "ceo", "boss"]), gold_rank(target, ["dog"])) == (2, None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,Es suyo.,talón,x", "line 2: .*does not hold 'talón'"),
        ("a,Su talón.,talón,", "line 2: give both"),
        ('a,Su talón.,talón,"x, y"', "line 2: part several answers with ;"),
        ("a,Su talón.,talón,x\na,Mi talón.,talón,x", "line 3: the id a appears twice"),
    ],
)
def test_a_bad_row_of_a_benchmark_is_named(tmp_path, rows, message):
    (path := tmp_path / "gold.csv").write_text(f"id,sentence,expression,paraphrase\n{rows}\n", "utf-8")
    with pytest.raises(UnidiomError, match=message):
        read_benchmark(path)


def test_a_cap_can_keep_only_forms_with_enough_sentences_and_pairs(tmp_path):
    forms = ["top dog", "top dog", "big fish", "big fish", "red tape"]
    rows = (f"A {form} {number}.,{form},x\n" for number, form in enumerate(forms))
    files = {"test": tmp_path / "gold.csv", "counts": tmp_path / "counts.json"}
    files["test"].write_text("".join(["sentence,expression,paraphrase\n", *rows]))
    files["counts"].write_text('{"top dog": 64, "big fish": 63, "red tape": 300}')

    def kept(**limits):
        limits |= {"expressions": None, "pairs": None, "seed": 0}
        write_task(tmp_path / "task.json", files, "mine", "test", "en", "covered", limits)
        return {target.form for target in read_task(tmp_path / "task.json").targets}

    assert kept(min_sentences=64, min_pairs=0) == {"top dog", "red tape"}
    assert kept(min_sentences=64, min_pairs=2) == {"top dog"}
    with pytest.raises(UnidiomError, match="no form of en test is left"):
        kept(min_sentences=301, min_pairs=0)


@pytest.fixture
def answers(tmp_path):
    (tmp_path / "gold.csv").write_text("sentence,expression,paraphrase\nA top dog.,top dog,boss\n")
    task = task_of({"test": tmp_path / "gold.csv"}, "mine", "test", "en")

    def read(text):
        (tmp_path / "en.csv").write_text(text)
        return {seed: run.values for seed, run in read_runs([tmp_path / "en.csv"], [task]).items()}

    return read


def test_predictions_are_ordered_by_rank_and_parted_by_seed(answers):
    assert answers("Rank;ID;Paraphrase\n10;1;c\n2;1;b\n0;1;a\n") == {"0": {"1": ["a", "b", "c"]}}
    assert answers("id,rank,paraphrase,seed\n1,1,a,7\n1,,,8\n") == {"7": {"1": ["a"]}, "8": {"1": []}}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("2,1,a", "line 2: .* the id '2'"),
        ("1,1,a\n1,1,b", "line 3: .* rank 1 twice"),
        ("1,,a", "not a number"),
        ("", "no rows"),
    ],
)
def test_a_bad_row_of_predictions_is_named(answers, rows, message):
    with pytest.raises(UnidiomError, match=message):
        answers(f"id,rank,paraphrase\n{rows}\n")


def test_the_head_word_comes_first_in_every_language_that_puts_it_there():
    target = Target("chivo expiatorio", "Un chivo expiatorio.")
    assert [head_word(target, lang) for lang in ("es", "en")] == [["chivo"], ["expiatorio"]]


def test_an_answer_is_right_however_its_accents_are_encoded():
    assert gold_rank(Target("hot potato", "A hot potato.", ("probl\u00e8me",)), ["proble\u0300me"]) == 1
