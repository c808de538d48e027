"""Rewriting with the starter lexicon and its real models."""

import codecs
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne
from typer.testing import CliRunner

import unidiom
from unidiom.cli.main import app
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.paraphrase.records import Paraphrase
from unidiom.rewrite.rewriter import shared_rewriter
from unidiom.rewrite.starter import SETTINGS, STARTER, build_starter, read_uses
from unidiom.text.rows import read_rows

ROOT = Path(__file__).parents[2]
IDIOM, PLAIN = "His uncle kicked the bucket last winter.", "His uncle died last winter."


@pytest.fixture
def command(monkeypatch):
    """The command in this process, with the models that are already loaded."""
    rewriter = shared_rewriter(None, "auto")
    monkeypatch.setattr("unidiom.rewrite.rewriter.Rewriter", lambda *_: rewriter)
    return lambda *arguments: CliRunner().invoke(app, ["rewrite", *map(str, arguments)]).stdout_bytes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("To save themselves, they threw her under the bus.", "To save themselves, they betrayed her."),
        ("He smoked for years and went completely cold turkey.", "He smoked for years and completely quit."),
        ("The brain drain was a wake-up call for ministers.", "The exodus was a warning for ministers."),
        ("Last month she hit the road early.", "Last month she left early."),
    ],
)
def test_idioms_are_put_in_plain_words(text, expected):
    assert unidiom.rewrite(text) == expected


@pytest.mark.parametrize(
    "text", ["He spilled the beans on the kitchen floor.", "The cow kicked the bucket of milk."]
)
def test_literal_uses_stay_unless_the_threshold_is_lowered(text):
    assert unidiom.rewrite(text) == text
    assert unidiom.rewrite(text, threshold=0) != text


def test_a_wrong_span_stays_at_any_threshold():
    assert unidiom.rewrite("Use a small fry pan.", threshold=0) == "Use a small fry pan."


def test_gloss_only_inserts():
    assert unidiom.rewrite(IDIOM, gloss=True) == "His uncle kicked the bucket [died] last winter."
    assert unidiom.rewrite(IDIOM, gloss=True, threshold=1) == IDIOM


@settings(max_examples=8)
@given(st.text(" \t\r\n\x0c\u2028é“*<😀", max_size=8), st.text(" \t\r\n\x00\u0301]>", max_size=8))
def test_every_other_character_stays(before, after):
    assert unidiom.rewrite(before + IDIOM + after, threshold=0) == before + PLAIN + after


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be"), (b"", "cp1252")],
)
def test_a_file_keeps_its_encoding_and_line_endings(command, tmp_path, bom, encoding):
    text = "Café  “menu”\t\r\n\n{}\r\nno final newline"
    (tmp_path / "in.txt").write_bytes(bom + text.format(IDIOM).encode(encoding))
    assert command(tmp_path / "in.txt") == bom + text.format(PLAIN).encode(encoding)


def test_json_has_a_record_for_every_line(command, tmp_path):
    (tmp_path / "in.txt").write_text(f"\n{IDIOM}\n")
    blank, changed = map(json.loads, command(tmp_path / "in.txt", "--json").splitlines())
    assert blank == {"line": 1, "text": "", "rewritten": "", "changes": []}
    assert 0.6 <= changed["changes"][0].pop("confidence") <= 1
    change = {"expression": "kicked the bucket", "spans": [[10, 27]], "paraphrase": "died"}
    assert changed == {"line": 2, "text": IDIOM, "rewritten": PLAIN, "changes": [change]}


def test_a_line_comes_out_before_the_input_ends():
    command = [Path(sys.executable).with_name("unidiom"), "rewrite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"first\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"first\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--threshold", "60"], "from 0 to 1"), (["--lexicon", "absent"], "no lexicon at absent")],
)
def test_mistakes_exit_with_one_line(cli, arguments, message):
    result = cli("rewrite", *arguments, input="text\n")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_changing_nothing_is_explained(cli):
    result = cli("rewrite", "--threshold", "1", input=IDIOM)
    assert (result.returncode, result.stdout) == (0, IDIOM)
    assert "left all 1 expression(s)" in result.stderr


@pytest.mark.parametrize("imports", ["from unidiom import rewrite", "import unidiom.rewrite.sites"])
def test_the_function_and_the_package_share_their_name(imports):
    code = f"{imports}; import sys, unidiom; print(unidiom.rewrite('a'), unidiom.rewrite.sites.__name__)"
    code += "; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"a",
        b"unidiom.rewrite.sites",
        b"False",
    ]


def test_the_nearest_sense_of_a_users_lexicon_is_taken(tmp_path):
    entry = Lexicon.load(STARTER).entries["hot water"]
    figurative, literal = entry.senses
    plain = replace(literal, literal=False, paraphrases=(Paraphrase("soup", 0, 0),))
    Lexicon(SETTINGS, {entry.form: replace(entry, senses=(plain, figurative))}).save(tmp_path / "own")
    text = "His lies got him in hot water. Boil the pasta in hot water."
    expected = "His lies got him in trouble. Boil the pasta in soup."
    assert unidiom.rewrite(text, tmp_path / "own", threshold=0) == expected


def test_the_shipped_starter_is_small_current_and_free_of_test_sentences():
    lexicon = Lexicon.load(STARTER)
    assert STARTER.stat().st_size < 5_000_000 and len(lexicon.entries) >= 300
    assert lexicon.settings == SETTINGS
    shipped = {
        text for entry in lexicon.entries.values() for sense in entry.senses for text in sense.examples
    }
    sources = (ROOT / "starter" / name for name in ("idiomatic.txt", "literal.txt"))
    assert shipped == {line for path in sources for line in path.read_text("utf-8").splitlines()}
    tested = read_rows(ROOT / "benchmarks/rewriting/sentences.tsv", ["use", "sentence"])
    assert max(extractOne(row["sentence"], list(shipped), scorer=ratio)[1] for row in tested) <= 80


def test_building_from_the_same_sentences_gives_the_shipped_entry(tmp_path):
    shipped = Lexicon.load(STARTER).entries["red tape"]
    (tmp_path / "expressions.txt").write_text("red tape\n")
    for name, sense in zip(("idiomatic.txt", "literal.txt"), shipped.senses, strict=True):
        (tmp_path / name).write_text("\n".join(sense.examples))
    build_starter(tmp_path / "out", tmp_path)
    figurative, literal = Lexicon.load(tmp_path / "out").entries["red tape"].senses
    assert figurative.paraphrases[0].text == shipped.senses[0].paraphrases[0].text == "bureaucracy"
    assert literal.literal and not literal.paraphrases


def test_a_starter_sentence_without_an_expression_is_refused(tmp_path):
    (tmp_path / "uses.txt").write_text("We cut red tape.\n\nNothing here.\n")
    with pytest.raises(unidiom.UnidiomError, match=r"uses\.txt, line 3: it holds none"):
        read_uses(tmp_path / "uses.txt", ["red tape"])


def test_a_literal_sense_is_named_and_not_left_blank(caplog):
    paraphraser = unidiom.Paraphraser.load(STARTER)
    entry = paraphraser.lexicon.entries["piece of cake"]
    assert paraphraser(entry.senses[1].examples[0], entry.form).best is None
    assert "may be literal" in caplog.text
    assert entry.senses[1].meaning(3) == "(literal)"
