"""Reviewing findings: on a terminal, in an editor and in CI.

With a dictionary of its own and a threshold of 0, little here depends on the judge.
"""

import asyncio
import gzip
import json
import re
import signal
import sys
from functools import partial
from pathlib import Path

import jsonschema
import pexpect
import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from typer.testing import CliRunner

from unidiom import UnidiomError
from unidiom.cli.lsp import Page
from unidiom.cli.main import app
from unidiom.rewrite.dictionaries import dictionary
from unidiom.rewrite.documents.edits import applied
from unidiom.rewrite.rewriter import Rewriter

COMMAND = str(Path(sys.executable).with_name("unidiom"))
# Published by OASIS with the standard.
SARIF_SCHEMA = Path(__file__).parents[1] / "data/sarif-2.1.0-rtm.5.json.gz"
CONFIG = '# Our choices\nadd = "own.tsv"  # jargon\nthreshold = 0\n'
OCEAN, TIGER = "We boiled the ocean last year.", "They formed a tiger team in May."


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(dictionary, "built_in", lambda lang: ())  # it takes a second to load
    write("own.tsv", "boil the ocean\toverreach; attempt too much\ntiger team\texpert group\n")
    write("unidiom.toml", CONFIG)


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))


def read(name, encoding="utf-8"):
    return Path(name).read_bytes().decode(encoding)


def run(*arguments, input=None):
    return CliRunner().invoke(app, arguments, input=input, catch_exceptions=False)


def test_each_answer_on_a_terminal_and_then_ctrl_c():
    lines = [TIGER, OCEAN, TIGER, TIGER, OCEAN, OCEAN, TIGER, TIGER]
    write("a.md", "\r\n\r\n".join(lines))
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    arguments = ["rewrite", "--interactive", "a.md"]
    terminal = pexpect.spawn(COMMAND, arguments, encoding="utf-8", timeout=300, preexec_fn=heed_ctrl_c)

    def answer(prompt, keys):
        terminal.expect_exact(prompt)
        terminal.sendline(keys)
        return re.sub(r"\x1b\[[\d;]*m", "", terminal.before)

    assert "in May." in answer("(1/8)", "y")
    second = answer("(2/8)", "2")
    answer("(3/8)", "what?")
    assert "type your own" in answer("(3/8)", "e")
    answer("Replace", "élite *unit")
    answer("(4/8)", "n")
    answer("(5/8)", "i")
    answer("(7/8)", "e")
    answer("Replace", "the committee")
    terminal.expect_exact("(8/8)")
    terminal.sendintr()
    # readline misses a signal that comes between its prompt and its wait for a key, sooner than a person can.
    if terminal.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=30):
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.wait() == 130 and "saved 4 change(s)" in terminal.before
    lines[0] = "They formed an expert group in May."
    lines[1] = f"We {max('overreached', 'attempted too much', key=second.rindex)} last year."
    lines[2], lines[6] = "They formed an élite *unit in May.", "They formed the committee in May."
    assert read("a.md") == "\r\n\r\n".join(lines)
    assert read("unidiom.toml") == f'{CONFIG}ignore = ["boil the ocean"]\n'


@pytest.mark.parametrize("last", ["q\ny\ny\n", "", "e\n"])
def test_quitting_or_the_end_of_input_keeps_what_was_accepted(last):
    write("a.rst", f"{TIGER} {TIGER}")
    write("b.rst", TIGER)
    assert run("rewrite", "-i", ".", input=f"y\n{last}").exit_code == 0
    assert (read("a.rst"), read("b.rst")) == (f"They formed an expert group in May. {TIGER}", TIGER)


def test_an_answer_that_cannot_be_written_is_asked_again():
    write("a.md", f"# {TIGER}\n\nCafé, “naïve”. {TIGER}", "cp1252")
    said = run("rewrite", "-i", "--gloss", "a.md", input="y\nn\ne\n虎\ne\nexperts\n").stdout
    assert "links may lead to it" in said and "cannot be written in cp1252" in said
    assert read("a.md", "cp1252") == f"# {TIGER}\n\nCafé, “naïve”. {TIGER.replace('team', 'team [experts]')}"


def test_an_editor_gets_diagnostics_and_actions_in_utf16(tmp_path):
    uri, text = (tmp_path / "é a.mdx").as_uri(), f"{{'{TIGER}'}}\u2028\r\n\r\n😀 {TIGER}"
    at = lsp.Range(lsp.Position(2, 17), lsp.Position(2, 27))

    def edited(action):
        units = text.split("\r\n")[2].encode("utf-16-le")
        for edit in reversed(action.edit.changes[uri]):
            start, end = 2 * edit.range.start.character, 2 * edit.range.end.character
            units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
        return units.decode("utf-16-le")

    async def session():
        client, published = LanguageClient("test", "1"), asyncio.Queue()
        client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

        async def diagnostics(version):
            while (params := await published.get()).version != version:
                pass
            return list(params.diagnostics)

        def change(version, source):
            whole = [lsp.TextDocumentContentChangeWholeDocument(source)]
            document = lsp.VersionedTextDocumentIdentifier(version, uri)
            client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, whole))

        await client.start_io(COMMAND, "lsp", "--stdio", cwd="/")
        try:
            await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
            client.initialized(lsp.InitializedParams())
            item = lsp.TextDocumentItem(uri, "markdown", 1, "{unclosed")
            client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
            assert "never closed" in (await diagnostics(1))[0].message
            change(2, OCEAN)
            change(3, text)
            (found,) = await diagnostics(3)
            assert (found.range, found.message) == (at, '"tiger team" → expert group')
            asked = lsp.CodeActionParams(lsp.TextDocumentIdentifier(uri), at, lsp.CodeActionContext([found]))
            replace, explain, ignore = await client.text_document_code_action_async(asked)
            assert edited(replace) == "😀 They formed an expert group in May."
            assert edited(explain) == "😀 They formed a tiger team [expert group] in May."
            command = lsp.ExecuteCommandParams(ignore.command, ignore.arguments)
            await client.workspace_execute_command_async(command)
            assert await diagnostics(3) == []
        finally:
            await client.shutdown_async(None)
            client.exit(None)
            await client.stop()

    asyncio.run(asyncio.wait_for(session(), 300))
    assert read("unidiom.toml") == f'{CONFIG}ignore = ["tiger team"]\n'


def test_only_changed_paragraphs_are_judged_again(tmp_path, monkeypatch):
    asked, changes = [], Rewriter.changes
    monkeypatch.setattr(
        Rewriter, "changes", lambda s, new, *a, **k: asked.append(new) or changes(s, new, *a, **k)
    )
    page = Page((tmp_path / "a.md").as_uri(), "markdown", {})
    page.found_in(f"{OCEAN}\n\n{TIGER}")
    assert [use.finding.line for use in page.found_in(f"New.\n\n{OCEAN}\n\n{TIGER}")] == [3, 5]
    write("unidiom.toml", CONFIG + 'ignore = "tiger team"')
    assert len(page.found_in(f"{OCEAN}\n\n{TIGER}", dismissed=["tiger team"])) == 1
    assert asked == [[OCEAN, TIGER], ["New."], []]


@pytest.mark.parametrize(
    ("name", "count"), [("a.adoc", 0), ("LICENSE.txt", 0), ("old/a.md", 0), ("notes", 1)]
)
def test_an_editor_is_told_only_of_files_that_check_reads(tmp_path, name, count):
    write("unidiom.toml", CONFIG + 'exclude = "old"')
    assert len(Page((tmp_path / name).as_uri(), "plaintext", {}).found_in(TIGER)) == count


def test_sarif_fits_its_schema_and_its_fixes_make_the_rewrite(tmp_path, monkeypatch):
    Path(".git").mkdir()
    text = f"# {OCEAN}\n\n😀 They formed a tiger\nteam in May.\n"
    write("docs/é 1.md", text)
    monkeypatch.chdir("docs")
    result = run("check", ".", "--output", "sarif")
    report = json.loads(result.stdout)
    jsonschema.validate(report, json.loads(gzip.decompress(SARIF_SCHEMA.read_bytes())))
    heading, use = report["runs"][0]["results"]
    assert (result.exit_code, heading["fixes"]) == (1, [])
    assert use["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "docs/%C3%A9%201.md", "uriBaseId": "SRCROOT"},
        "region": {"startLine": 3, "startColumn": 17, "endLine": 4, "endColumn": 5},
    }

    def offset(region, side):
        return len("".join(text.splitlines(True)[: region[f"{side}Line"] - 1])) + region[f"{side}Column"] - 1

    edits = [
        (
            offset(each["deletedRegion"], "start"),
            offset(each["deletedRegion"], "end"),
            each["insertedContent"]["text"],
        )
        for each in use["fixes"][0]["artifactChanges"][0]["replacements"]
    ]
    assert applied(text, edits) == run("rewrite", ".").stdout != text


def test_github_gets_an_escaped_annotation_for_each_use():
    write("a,b:5%.md", f"{TIGER}\n\nThey formed a tiger\nteam in May.")
    start, end = "::warning file=a%2Cb%3A5%25.md", 'title=unidiom::"tiger team" → expert group'
    assert run("check", ".", "--output", "github").stdout.splitlines() == [
        f"{start},line=1,col=15,endColumn=24,{end}",
        f"{start},line=3,endLine=4,{end}",
    ]


def new_uses(*paths):
    result = run("check", *paths, "--baseline", "known.json")
    assert result.exit_code == bool(result.stdout)
    return [line.rsplit(":", 2)[0] for line in result.stdout.splitlines()]


def test_a_baseline_excuses_old_uses_wherever_they_move():
    write("a.md", f"{OCEAN}\n\n{TIGER}")
    assert run("check", ".", "--baseline", "known.json", "--update-baseline").exit_code == 0
    write("a.md", "# New\n\n- Well. They formed a *tiger\r\n  team* in June.\n\n" + OCEAN)
    assert new_uses(".") == []
    Path("a.md").rename("b.md")
    write("c.md", OCEAN)
    assert new_uses(".") == ["c.md:1"]
    Path("b.md").unlink()
    write("a.md", f"{OCEAN}\n\nNobody wants a tiger team on the payroll.\n\n{OCEAN}")
    assert new_uses("a.md") == ["a.md:3", "a.md:5"]


def test_updating_some_files_keeps_the_others_and_drops_the_deleted(monkeypatch):
    write("unidiom.toml", CONFIG + 'baseline = "known.json"')
    for name in "abcd":
        write(f"docs/{name}.md", TIGER)
    run("check", ".", "--update-baseline")
    monkeypatch.chdir("docs")
    Path("b.md").unlink()
    write("c.md", "Plain.")
    Path("d.md").write_bytes("Café, “naïve” — déjà vu.\n".encode() + b"\x81")
    with pytest.raises(UnidiomError, match="passed over 1 of 2"):
        run("check", "c.md", "d.md", "--update-baseline")
    assert list(json.loads(read("../known.json"))["files"]) == ["docs/a.md", "docs/d.md"]
    assert run("check", "a.md").exit_code == 0


def test_a_format_without_a_parser_is_counted_or_read_on_request(caplog):
    write("a.md", "Plain.")
    write("b.adoc", TIGER)
    assert run("check", ".").exit_code == 0
    assert "passed over 1 file(s) that cannot be parsed: .adoc" in caplog.text
    assert run("check", ".", "--format", "text").stdout.startswith("b.adoc:1:15")


def test_one_format_for_a_folder_does_not_expose_the_code_of_rst():
    write("a.rst", f".. code-block::\n\n   {TIGER}")
    assert run("check", ".", "--format", "markdown").exit_code == 0
    assert run("check", "a.rst", "--format", "text").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check b.adoc", "b.adoc is AsciiDoc.*--format text"),
        ("check a.md --output serif", "did you mean 'sarif'"),
        ("check a.md --baseline absent.json", "no baseline at absent.json; --update-baseline"),
        ("check a.md --update-baseline", "needs --baseline"),
        ("check a.md --update-baseline --baseline a.md", "a.md is not a baseline"),
        ("rewrite --interactive", "needs files"),
        ("rewrite a.md --interactive --diff", "choose one"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    write("a.md", "Plain.")
    write("b.adoc", "Plain.")
    with pytest.raises(UnidiomError, match=message):
        run(*arguments.split())
