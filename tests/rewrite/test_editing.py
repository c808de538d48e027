"""The commands and calls of an editor, with the real models."""

import codecs
import gzip
import json
import os
import pickle
import subprocess
import sys
import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

import unidiom
from unidiom.cli.main import app
from unidiom.paraphrase.lexicon import Lexicon
from unidiom.rewrite.dictionaries.dictionary import lexicon_senses, read_dictionary
from unidiom.rewrite.documents.files import replace_file

ROOT = Path(__file__).parents[2]
LEXICON = ROOT / "tests/data/lexicon-format-1"
IDIOM, PLAIN = "His uncle kicked the bucket last winter.", "His uncle died last winter."
JARGON = "We boiled the ocean on that project, and missed every deadline."


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()
    Path("own.tsv").write_text("boil the ocean\tattempt too much\n")


def run(*arguments, input=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode() if isinstance(text, str) else text)


def test_one_line_adds_an_idiom_and_a_later_file_corrects_it():
    assert unidiom.rewrite(JARGON, add="own.tsv").startswith("We attempted too much on")
    write({"later.tsv": "Boil-the-Ocean\toverreach\n"})
    assert unidiom.rewrite(JARGON, add=["own.tsv", "later.tsv"]).startswith("We overreached on")
    write({"own.tsv": "kick the bucket\tperish\n"})
    assert unidiom.rewrite(IDIOM, add="own.tsv") == "His uncle perished last winter."


def test_an_ignored_idiom_is_left():
    assert run("rewrite", "--ignore", "kick the bucket", input=IDIOM).stdout == IDIOM
    assert unidiom.check(IDIOM, ignore="kicked the bucket") == []


def test_python_gives_the_changes_themselves():
    text = f"# Family\n\n`kicked the bucket`\n\n{IDIOM}"
    (finding,) = unidiom.check(text, format="markdown")
    assert (finding.headword, finding.paraphrase, finding.line, finding.column) == (
        "kick the bucket",
        "died",
        5,
        11,
    )
    assert text[slice(*finding.spans[0])] == finding.expression == "kicked the bucket"
    assert 0.8 < finding.confidence <= 1


def test_check_lists_a_folder_and_exits_by_what_it_found():
    others = dict.fromkeys(["docs/.old/a.md", "docs/node_modules/a.md", "docs/a.py", "docs/old/a.md"], IDIOM)
    quoted = f'"{IDIOM[:-1]}," she said.'
    write(
        {
            "docs/a.md": f"    {IDIOM}\n\n- *{IDIOM}*\n\n> {IDIOM}",
            "docs/b/c.txt": f"{quoted}\n{IDIOM}",
            **others,
        }
    )
    result = run("check", "docs", "--exclude", "docs/old")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        'docs/a.md:3:14: "kicked the bucket" → died',
        'docs/b/c.txt:2:11: "kicked the bucket" → died',
    ]
    record = json.loads(run("check", "docs/a.md", "--json").stdout)
    assert (record["file"], record["spans"], record["replaceable"]) == ("docs/a.md", [[13, 30]], True)
    slotted = run(
        "check", "-", input="When the project failed, the manager threw Ann under the bus to save his job."
    )
    assert slotted.stdout == '-:1:38: "threw Ann under the bus" → betrayed Ann\n'
    assert run("check", "-", input=PLAIN).exit_code == 0


def test_with_nothing_to_judge_check_imports_no_model():
    write({"docs/a.md": f"Plain words, and `{IDIOM}`."})
    command = [sys.executable, "-X", "importtime", "-c", "from unidiom.cli.main import main; main()"]
    result = subprocess.run([*command, "check", "docs"], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "markdown_it" in imported and imported.isdisjoint(["torch", "spacy", "sklearn", "pandas"])


@pytest.mark.parametrize(("name", "head"), [("unidiom.toml", ""), ("pyproject.toml", "[tool.unidiom]\n")])
def test_the_nearest_config_holds_choices_and_flags_add_to_them(monkeypatch, name, head):
    settings = 'add = ["own.tsv"]\nignore = ["kick the bucket"]\nexclude = ["docs/old*"]\n'
    write({name: head + settings, "docs/pyproject.toml": "not [ours", "docs/a.md": f"{IDIOM} {JARGON}"})
    write({"docs/older.md": JARGON})
    monkeypatch.chdir("docs")
    assert run("check", ".").stdout == 'a.md:1:45: "boiled the ocean" → attempted too much\n'
    assert run("check", ".", "older.md", "--ignore", "boil the ocean").exit_code == 0
    assert run("check", ".", "--threshold", "1").exit_code == 0


SAVED = [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")]


@pytest.mark.parametrize(("bom", "encoding"), SAVED)
def test_output_patch_and_written_file_keep_every_other_byte(bom, encoding):
    path, text = Path("docs/é b.md"), "Café  “menu”\t\r\n\n{0}\r\n\n{0}"
    old, new = (bom + text.format(sentence).encode(encoding) for sentence in (IDIOM, PLAIN))
    write({path: old})
    Path("link.md").symlink_to(path)
    assert run("rewrite", path).stdout_bytes == new
    subprocess.run(
        ["git", "apply"], input=run("rewrite", "--diff", "docs", "link.md").stdout_bytes, check=True
    )
    assert path.read_bytes() == new
    write({path: old})
    path.chmod(0o640)
    assert run("rewrite", "--write", "link.md").stdout == ""
    assert (path.read_bytes(), path.stat().st_mode & 0o777, Path("link.md").is_symlink()) == (
        new,
        0o640,
        True,
    )
    assert (run("rewrite", "--diff", path).stdout, list(Path("docs").iterdir())) == ("", [path])


def test_a_write_that_is_cut_short_or_overtaken_loses_nothing(monkeypatch):
    write({"docs/a.md": "saved meanwhile"})
    with pytest.raises(unidiom.UnidiomError, match="changed while"):
        replace_file("docs/a.md", b"as it was read", b"new")
    monkeypatch.setattr(os, "fsync", sys.exit)
    with pytest.raises(SystemExit):
        replace_file("docs/a.md", b"saved meanwhile", b"new")
    assert [path.read_text() for path in Path("docs").iterdir()] == ["saved meanwhile"]


def test_hard_links_stay_one_file_and_a_failed_write_leaves_its_old_text(monkeypatch):
    write({"docs/a.md": IDIOM})
    Path("b.md").hardlink_to("docs/a.md")
    run("rewrite", "--write", "docs")
    assert Path("b.md").read_text() == PLAIN and Path("b.md").samefile("docs/a.md")
    assert list(Path("docs").iterdir()) == [Path("docs/a.md")]
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, OSError(28, "No space left on device")]))
    with pytest.raises(unidiom.UnidiomError, match=r"No space.*its old text is in .*\.bak"):
        replace_file("docs/a.md", PLAIN.encode(), b"new")
    assert [path.read_text() for path in Path("docs").glob("*.bak")] == [PLAIN]


def test_a_heading_is_listed_and_kept_and_the_editor_is_told(caplog):
    caplog.set_level("INFO", "unidiom")
    write({"a.md": f"# {IDIOM}\n"})
    assert json.loads(run("check", "a.md", "--json").stdout)["replaceable"] is False
    assert run("rewrite", "a.md").stdout == f"# {IDIOM}\n"
    assert "kept 1 idiom(s)" in caplog.text


@pytest.mark.parametrize(("inside", "is_repository"), [("src/lib", True), ("src", False)])
@pytest.mark.parametrize("apply", ["git apply", "patch -p1"])
def test_a_patch_never_climbs_out_of_its_folder(tmp_path, monkeypatch, caplog, inside, is_repository, apply):
    caplog.set_level("INFO", "unidiom")
    write({"src/docs/a.md" if is_repository else "docs/a.md": f"{IDIOM}\n", f"{inside}/b.md": f"{IDIOM}\n"})
    if is_repository:
        subprocess.run(["git", "init", "-q"], check=True)
    monkeypatch.chdir(inside)
    patch = run("rewrite", "--diff", "../docs", "b.md").stdout_bytes
    subprocess.run(apply.split(), input=patch, cwd=tmp_path, check=True)
    assert Path("../docs/a.md").read_text() == Path("b.md").read_text() == f"{PLAIN}\n"
    assert f"apply this patch in {tmp_path}\n" in caplog.text


@pytest.mark.parametrize("command", ["check", "rewrite", "rewrite --diff", "rewrite --write"])
def test_bad_files_are_named_and_the_rest_are_done(capsys, caplog, command):
    image = f"![](data:image/png;base64,{'A' * 1_200_000})\n\n" if "--write" in command else ""
    bad = {
        "docs/a.md": f"Café, “naïve” — déjà vu.\n{IDIOM}\n".encode() + b"\x81\n",
        "docs/b.txt": "x" * 1_200_000,
        "docs/c.md": "- " * 200 + IDIOM,
        "main.py": f"# {IDIOM}",
    }
    write({**bad, "docs/z.md": image + IDIOM})
    with pytest.raises(unidiom.UnidiomError, match="passed over 5 of 6 files"):
        app([*command.split(), "main.py", "absent.md", "docs"])
    assert all(name in caplog.text for name in [*bad, "absent.md"])
    assert "docs/c.md, line 1" in caplog.text
    if "--write" in command:
        assert Path("docs/z.md").read_text() == image + PLAIN
    else:
        assert capsys.readouterr().out.count("died") == 1


def test_a_licence_that_a_hook_names_is_no_failure_and_is_read_on_request():
    write({"LICENSE.txt": IDIOM, "CMakeLists.txt": IDIOM})
    assert run("check", "LICENSE.txt", "CMakeLists.txt").exit_code == 0
    assert run("rewrite", "LICENSE.txt", "--format", "text").stdout == PLAIN


def test_json_has_a_record_for_every_line():
    lines = ["", "His uncle kicked", "the bucket last winter.", IDIOM]
    records = list(map(json.loads, run("rewrite", "--json", input="\n".join(lines)).stdout.splitlines()))
    assert records[0] == {"line": 1, "text": "", "rewritten": "", "changes": []}
    assert [record["text"] for record in records] == lines
    assert " ".join(record["rewritten"] for record in records[1:3]) == PLAIN
    assert [record["changes"][0]["spans"] for record in records[1:3]] == [[[10, 16]], [[0, 10]]]
    assert 0.8 <= records[3]["changes"][0].pop("confidence") <= 1
    change = {"expression": "kicked the bucket", "spans": [[10, 27]], "paraphrase": "died"}
    assert records[3] == {"line": 4, "text": IDIOM, "rewritten": PLAIN, "changes": [change]}


def test_a_paragraph_is_read_whole_across_the_blocks_of_a_large_file():
    filler = ("." * 1023 + "\n") * 1023 + "." * 1006 + "\n"
    write({"a.txt": filler + "His uncle kicked\nthe bucket last winter.\n"})
    assert run("check", "a.txt").stdout == 'a.txt:1025:11: "kicked the bucket" → died\n'
    write({"a.txt": f"Run:\n```\n{filler}{filler}{IDIOM}\n```\n{IDIOM}"})
    assert run("check", "a.txt").stdout == 'a.txt:2053:11: "kicked the bucket" → died\n'


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, "check absent.md", "cannot read absent.md"),
        ({}, "check docs", "docs holds no files in a known format"),
        ({}, "check - --format markdwn", "did you mean 'markdown'"),
        ({}, "check - --lang xx", "choose en, pt"),
        ({}, "check - --add absent.tsv", "absent.tsv"),
        ({}, "rewrite --write", "needs files"),
        ({}, "rewrite own.tsv --write --diff", "choose one"),
        ({"a.txt.gz": gzip.compress(b"text")}, "rewrite a.txt.gz --write", "is compressed"),
        ({"unidiom.toml": "ignor = []"}, "check -", "unidiom.toml: .*did you mean 'ignore'"),
        ({"unidiom.toml": "\nadd = ["}, "check -", "unidiom.toml is not valid TOML"),
        ({"unidiom.toml": "tool = 3"}, "check -", "unidiom.toml: .*unknown key 'tool'"),
        ({"pyproject.toml": "[tool]\nunidiom = 3"}, "check -", "pyproject.toml"),
        ({"unidiom.toml": "threshold = 80"}, "check -", "unidiom.toml: .*from 0 to 1"),
    ],
)
def test_a_mistake_is_named(files, arguments, message):
    write(files)
    with pytest.raises(unidiom.UnidiomError, match=message):
        run(*arguments.split(), input="")


def test_an_exported_lexicon_reads_back_as_a_dictionary():
    write({"exported.tsv": run("export", LEXICON).stdout})
    assert read_dictionary("exported.tsv") == lexicon_senses(Lexicon.load(LEXICON)) != []


def test_a_paraphraser_serves_as_the_lexicon():
    paraphraser = unidiom.Paraphraser.load(LEXICON)
    text = next(iter(paraphraser.lexicon.entries.values())).senses[0].examples[0]
    assert unidiom.check(text, paraphraser, threshold=0) == unidiom.check(text, LEXICON, threshold=0) != []


def test_the_spacy_component_fills_a_span_group():
    spacy = pytest.importorskip("spacy")
    entry_points = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]
    EntryPoint("unidiom", entry_points["spacy_factories"]["unidiom"], "spacy_factories").load()
    nlp = spacy.blank("en")
    nlp.add_pipe("unidiom", config={"add": ["own.tsv"]})
    pickled = pickle.dumps(nlp)
    assert spacy.tokens.Span.remove_extension("meaning")
    nlp = pickle.loads(pickled)
    assert spacy.tokens.Span.has_extension("meaning")
    docs = [*nlp.pipe([f"{PLAIN}\n{IDIOM}", "", JARGON]), nlp(PLAIN)]
    assert [[(span.text, span.label_, span._.meaning) for span in doc.spans["idioms"]] for doc in docs] == [
        [("kicked the bucket", "kick the bucket", "died")],
        [],
        [("boiled the ocean", "boil the ocean", "attempted too much")],
        [],
    ]
    stored = spacy.tokens.Doc(nlp.vocab).from_bytes(docs[0].to_bytes())
    assert stored.spans["idioms"][0]._.confidence > 0.8


def test_spacys_workers_hand_meanings_to_a_parent_that_has_used_the_model():
    pytest.importorskip("spacy")
    code = f"""
import spacy, unidiom
nlp = spacy.blank("en")
nlp.add_pipe("unidiom")
unidiom.check({IDIOM!r})
print(*(doc.spans["idioms"][0]._.meaning for doc in nlp.pipe([{IDIOM!r}] * 2, n_process=2, batch_size=1)))
"""
    threads = os.environ | {"OMP_NUM_THREADS": "2"}
    assert subprocess.check_output([sys.executable, "-c", code], env=threads, timeout=300) == b"died died\n"


def test_a_line_comes_out_before_the_input_ends():
    command = [Path(sys.executable).with_name("unidiom"), "rewrite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"first\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"first\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("rewrite --threshold 60", "from 0 to 1"), ("check - --lexicon absent", "no lexicon at absent")],
)
def test_mistakes_exit_with_one_line(cli, arguments, message):
    result = cli(*arguments.split(), input="text\n")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_changing_nothing_is_explained(caplog):
    caplog.set_level("INFO", "unidiom")
    assert run("rewrite", "--threshold", "1", input=IDIOM).stdout == IDIOM
    assert "left all 1 expression(s)" in caplog.text


def test_a_gloss_is_added_once():
    glossed = unidiom.rewrite(f'"**{IDIOM}**"', gloss=True, format="markdown")
    assert glossed == '"**His uncle kicked the bucket [died] last winter.**"'
    assert unidiom.rewrite(glossed, gloss=True, format="markdown") == glossed


def test_the_function_and_the_package_share_their_name():
    code = "import unidiom.rewrite.uses; from unidiom import rewrite as r; print(r('a'), r.uses.__name__)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"a",
        b"unidiom.rewrite.uses",
    ]
