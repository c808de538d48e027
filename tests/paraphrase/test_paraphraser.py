import gzip
import json
import resource
from pathlib import Path

import pytest

from unidiom import Paraphraser, UnidiomError
from unidiom.lm.finetune import finetune
from unidiom.lm.models import Models
from unidiom.paraphrase.generation import is_near_copy
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.paper import ranked
from unidiom.paraphrase.paraphraser import retrieve
from unidiom.paraphrase.records import Paraphrase
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import locate

MODEL = "distilbert/distilbert-base-uncased"
FORMAT_1 = Path(__file__).parent.parent / "data/lexicon-format-1"
CORPUS = """\
She put the closed book back on the shelf.
He laid the closed book on the table.
I put the closed book in my bag.
How the brain works remains a closed book to science.
Why he left is still a closed book to me.
Her past remains a closed book to us.
This film is his swan song.
"""
LITERAL, IDIOMATIC = "They put the closed book on the desk.", "His motives remain a closed book to me."


@pytest.fixture(scope="module")
def folder(tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("with space")
    (folder / "corpus.txt").write_text(CORPUS)
    (folder / "list.txt").write_text("closed book\nswan song\nSwan Song\neager beaver\n")
    options = f"--model {MODEL} --method paper --clustering kmeans-2 --keep-all".split()
    built = cli("build", "list.txt", "--corpus", "corpus.txt", "--out", "lexicon", *options, cwd=folder)
    assert (built.returncode, built.stdout) == (0, ""), built.stderr
    assert "not in the corpus: eager beaver" in built.stderr
    assert "under 64 sentences and no definer" in built.stderr
    return folder


def test_each_sentence_gets_its_own_sense_in_at_most_one_pass(folder):
    lexicon, models = Lexicon.load(folder / "lexicon"), Models(MODEL, "fast")
    retrieve(lexicon, models, [locate("A swan song.", "swan song")])
    assert models.passes == 0
    literal, idiomatic = retrieve(lexicon, models, [locate(s, "closed book") for s in (LITERAL, IDIOMATIC)])
    assert models.passes == 2
    assert "mystery" in [each.text for each in idiomatic.paraphrases]
    assert "mystery" not in [each.text for each in literal.paraphrases]


def test_an_expression_that_the_lexicon_lacks_uses_the_sentence_and_says_so(folder, caplog):
    result = Paraphraser.load(folder / "lexicon")("The new intern is an eager beaver.", "eager beaver")
    assert result.sense is None
    assert result.best
    assert "using the sentence as its only context" in caplog.text


def test_rows_come_back_as_json_whatever_the_locale(folder, cli):
    (folder / "rows.csv").write_text("sentence,expression\nİpek’s Swan-Song.,swan song\n", "utf-8")
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    options = ["--lexicon", folder / "lexicon", "--top", 2, "--json"]
    answer = json.loads(cli("paraphrase", "--input", folder / "rows.csv", *options, env=locale).stdout)
    assert (answer["expression"], answer["start"], answer["end"]) == ("Swan-Song", 7, 16)
    assert [set(each) for each in answer["paraphrases"]] == [{"text", "score", "inner", "outer"}] * 2


def test_show_prints_senses_and_draws_them(folder, cli):
    shown = cli("show", "lexicon", "Closed Book", "--plot", "map.png", cwd=folder).stdout
    assert "2 sense(s) from 6 sentence(s)" in shown
    assert "Her past remains a closed book to us." in shown
    assert (folder / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("paraphrase Hello --expression goodbye --lexicon lexicon", "'goodbye' is not in the sentence"),
        ("paraphrase Hello --expression hello --model ./absent", "cannot load the model ./absent"),
        ("build list.txt --corpus absent.txt --out new", "no corpus shard at absent.txt"),
        ("build list.txt --corpus corpus.txt --out new --rerank atention", "did you mean 'attention'?"),
        ("build list.txt --corpus corpus.txt --out corpus.txt", "exists and is not a lexicon"),
        ("show corpus.txt", "corpus.txt is not a lexicon"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(folder, cli, command, message):
    result = cli(*command.split(), cwd=folder)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
    assert not (folder / "new").exists()


def test_a_build_that_finds_no_sentence_keeps_the_old_lexicon(folder, cli):
    (folder / "other.txt").write_text("Nothing of interest is here.\n")
    before = (folder / "lexicon").read_bytes()
    result = cli(
        "build", "list.txt", "--corpus", "other.txt", "--out", "lexicon", "--model", MODEL, cwd=folder
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no sentence of the corpus holds any" in result.stderr
    assert (folder / "lexicon").read_bytes() == before


def test_a_list_of_sentences_is_a_corpus_and_a_misspelt_file_is_not(folder, tiny_bert):
    def build(corpus):
        return Paraphraser.build(["closed book"], corpus, model=tiny_bert, method="paper").lexicon

    assert build([*CORPUS.splitlines(), "", "~ a long one" * 99]) == build(folder / "corpus.txt")
    with pytest.raises(UnidiomError, match="no corpus shard at"):
        build(["my closed book sentences.txt"])


def test_turkish_capitals_lead_to_the_same_entry(tiny_bert):
    sentence = "Işıklar söndü ve herkes sustu."
    built = Paraphraser.build("Işıklar söndü", [sentence], lang="tr", model=tiny_bert, method="paper")
    assert list(built.lexicon.entries) == ["ışıklar söndü"]
    assert built(sentence, "ışıklar söndü").sense == 0


def test_a_lexicon_of_few_sentences_says_so_once(caplog):
    paraphraser = Paraphraser.load(FORMAT_1)
    for _ in range(2):
        paraphraser("A swan song.", "swan song")
    assert caplog.text.count("may well be wrong for: swan song (1)") == 1


@pytest.mark.parametrize(
    ("settings", "notices"),
    [
        ({"rerank": "random"}, ["rerank has no effect when method is best"]),
        ({"clustering": "none", "epsilon": 0.3}, ["epsilon has no effect when clustering is none"]),
        ({"method": "paper", "rerank": "random", "epsilon": 0.3, "definer": ""}, []),
    ],
)
def test_a_setting_that_does_nothing_is_named(caplog, settings, notices):
    Paraphraser(**settings)
    assert caplog.messages == notices


def test_a_cache_that_cannot_be_written_costs_one_notice(tiny_bert, tmp_path, monkeypatch, caplog):
    def build():
        return Paraphraser.build("closed book", CORPUS.splitlines(), model=tiny_bert, definer="").lexicon

    expected = build()
    (tmp_path / "file").touch()  # unlike a permission, this stops root too
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path / "file/cache"))
    assert build() == expected
    assert caplog.text.count("set UNIDIOM_CACHE") == 1
    with pytest.raises(UnidiomError, match="set UNIDIOM_CACHE"):
        finetune(str(tiny_bert), [("a", "b", 1.0)], epochs=1, seed=0)


def test_a_lexicon_of_format_1_opens_whole(tmp_path):
    lexicon = Lexicon.load(FORMAT_1)
    assert lexicon.missing == ("eager beaver",)
    assert [sense.size for sense in lexicon.entries["closed book"].senses] == [3, 3]
    lexicon.save(tmp_path / "copy")
    assert Lexicon.load(tmp_path / "copy") == lexicon
    paraphrases = Paraphraser.load(FORMAT_1)(IDIOMATIC, "closed book").paraphrases
    assert "mystery" in [each.text for each in paraphrases]


def test_a_row_may_hold_its_expression_in_the_plural_and_json_names_the_sense(folder, cli):
    (folder / "plural.csv").write_text(
        "sentence,expression\nTwo swan songs.,swan song\nA swan song.,swan song\n"
    )
    result = cli("paraphrase", "--input", "plural.csv", "--lexicon", "lexicon", "--json", cwd=folder)
    rows = map(json.loads, result.stdout.splitlines())
    assert [(row["expression"], row["sense"]) for row in rows] == [("swan songs", None), ("swan song", 0)]


def test_a_lexicon_holds_every_sentence_and_show_tells_how_to_see_them(tmp_path, cli):
    settings = {"model": MODEL, "method": "paper", "clustering": "none", "rerank": "none", "keep_all": True}
    Paraphraser.build(["closed book"], CORPUS.splitlines(), **settings).save(path := tmp_path / "lexicon")
    assert "... and 3 more; --examples 6 prints them" in cli("show", path, "closed book").stdout
    shown = cli("show", path, "closed book", "--examples", 6).stdout
    assert all(line in shown for line in CORPUS.splitlines()[:6])


def test_a_stored_lexicon_may_name_parts_that_best_no_longer_has(tmp_path):
    header, rest = gzip.decompress(FORMAT_1.read_bytes()).split(b"\n", 1)
    stored = json.loads(header)
    stored["settings"] |= {"method": "best", "without": ["gloss", "plurals"]}
    (tmp_path / "old").write_bytes(gzip.compress(json.dumps(stored).encode() + b"\n" + rest))
    opened = Lexicon.load(tmp_path / "old")
    assert (opened.settings.without, opened.entries) == (("plurals",), Lexicon.load(FORMAT_1).entries)
    with pytest.raises(UnidiomError, match="unknown value 'gloss'"):
        Paraphraser(without=["gloss"])


def test_a_damaged_or_newer_lexicon_is_named(tmp_path):
    (cut := tmp_path / "cut").write_bytes(FORMAT_1.read_bytes()[:-20])
    with pytest.raises(UnidiomError, match="cut is damaged"):
        Lexicon.load(cut)
    text = gzip.decompress(FORMAT_1.read_bytes()).replace(b'"version": 1', b'"version": 99')
    (newer := tmp_path / "newer").write_bytes(gzip.compress(text))
    with pytest.raises(UnidiomError, match=r"format 99.*upgrade unidiom"):
        Lexicon.load(newer)


def test_a_full_disk_leaves_the_previous_lexicon_whole(tmp_path):
    (path := tmp_path / "lexicon").write_bytes(FORMAT_1.read_bytes())
    lexicon, limits = Lexicon.load(path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(UnidiomError, match="cannot write"):
            lexicon.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [FORMAT_1.read_bytes()]


def test_near_copies_go_and_doubled_words_collapse():
    assert is_near_copy("Swan songs", "swan song", Settings.of())
    assert not is_near_copy("last song", "swan song", Settings.of())
    scored = [
        Paraphrase(text, score, 0) for text, score in (("clock", -3), ("watch", -2), ("clock clock", -1))
    ]
    assert [(each.text, each.score) for each in ranked(scored)] == [("clock", -1), ("watch", -2)]
