"""`unidiom rewrite`, `check`, `lsp` and `export`."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option

from unidiom.cli.options import Encoding, Json
from unidiom.errors import UnidiomError, unknown
from unidiom.progress import log
from unidiom.rewrite.judging.threshold import THRESHOLD

# Each is None unless given, so that a config file can supply it. They reach `Editor` through the context.
Add = Annotated[list[Path] | None, Option(metavar="DICTIONARY", help="Add your own idioms; they win.")]
Ignore = Annotated[list[str] | None, Option(metavar="EXPRESSION", help="Leave this idiom alone.")]
Exclude = Annotated[list[Path] | None, Option(metavar="GLOB", help="Pass over these files or folders.")]
Lang = Annotated[str | None, Option(help="en or pt; any other needs --add or --lexicon.", show_default="en")]
Format = Annotated[
    str | None, Option(help="text, markdown, myst, mdx, quarto or rst.", show_default="by suffix")
]
Lexicon = Annotated[
    Path | None, Option(help="A lexicon from `unidiom build`.", show_default="the built-in dictionary")
]
Threshold = Annotated[
    float | None, Option(help="The least confidence, from 0 to 1.", show_default=str(THRESHOLD))
]
Device = Annotated[str | None, Option(help="auto, cpu, cuda or cuda:N.", show_default="auto")]


def rewrite(
    context: Context,
    files: Annotated[
        list[str] | None, Argument(help="Files or folders.", show_default="standard input")
    ] = None,
    add: Add = None,
    ignore: Ignore = None,
    lang: Lang = None,
    format: Format = None,
    gloss: Annotated[
        bool, Option("--gloss", help="Keep each expression, and explain it in brackets.")
    ] = False,
    diff: Annotated[bool, Option("--diff", help="Print a patch for `git apply`.")] = False,
    write: Annotated[bool, Option("--write", help="Change the files themselves.")] = False,
    interactive: Annotated[
        bool, Option("--interactive", "-i", help="Ask about each change, and write those accepted.")
    ] = False,
    as_json: Json = False,
    exclude: Exclude = None,
    lexicon: Lexicon = None,
    threshold: Threshold = None,
    encoding: Encoding = None,
    device: Device = None,
) -> None:
    """Put a text's idioms in plain words, and leave everything else as it is."""
    from unidiom.cli.editing import Editor

    if [diff, write or interactive, as_json].count(True) > 1:
        raise UnidiomError("choose one of --diff, --write, --interactive and --json")
    editor = Editor(files or ["-"], context.params, gloss)
    if interactive:
        editor.review_files()
        editor.finish()
        return
    if diff or write:
        editor.revise_files(write)
    else:
        editor.print_revised(as_json)
    if kept := editor.found - editor.changed:
        log.info("kept %d idiom(s) for a person to reword; `unidiom check` lists them", kept)
    elif editor.judged and not editor.changed:
        log.info("left all %d expression(s) as they were; a lower --threshold changes more", editor.judged)
    editor.finish()


def check(
    context: Context,
    paths: Annotated[list[str], Argument(help="Files or folders; - is standard input.")],
    add: Add = None,
    ignore: Ignore = None,
    lang: Lang = None,
    format: Format = None,
    output: Annotated[str, Option(help="text, json, github or sarif.")] = "text",
    as_json: Annotated[bool, Option("--json", help="Short for --output json.")] = False,
    baseline: Annotated[Path | None, Option(metavar="FILE", help="List only the uses that it lacks.")] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Write the present uses to the baseline.")
    ] = False,
    exclude: Exclude = None,
    lexicon: Lexicon = None,
    threshold: Threshold = None,
    encoding: Encoding = None,
    device: Device = None,
) -> None:
    """List the idioms of files and folders. Exits 1 if there are any, and 2 on any error."""
    from unidiom.cli.editing import Editor
    from unidiom.cli.reports import REPORTS

    if output not in REPORTS:
        raise UnidiomError(unknown("output", output, REPORTS))
    if as_json and output not in ("text", "json"):
        raise UnidiomError(f"choose one of --json and --output {output}")
    editor, found = Editor(paths, context.params), 0
    if update_baseline:
        editor.update_baseline()
    else:
        found = editor.print_findings("json" if as_json else output)
    editor.finish()
    if found:
        raise Exit(1)


def lsp(
    context: Context,
    add: Add = None,
    ignore: Ignore = None,
    lang: Lang = None,
    lexicon: Lexicon = None,
    threshold: Threshold = None,
    device: Device = None,
    stdio: Annotated[bool, Option("--stdio", hidden=True)] = True,  # some editors always pass it
) -> None:
    """Serve an editor by the Language Server Protocol, on standard input and output."""
    if not find_spec("pygls"):
        raise UnidiomError('the language server needs an extra; in the clone, run: pip install ".[lsp]"')
    from unidiom.cli.lsp import serve

    serve(context.params)


def export(lexicon: Annotated[Path, Argument(help="A lexicon from `unidiom build`.")]) -> None:
    """Print a lexicon as a dictionary, to correct and then pass to --add."""
    from unidiom.paraphrase.lexicon import Lexicon
    from unidiom.rewrite.dictionaries.dictionary import lexicon_senses, write_dictionary

    write_dictionary(lexicon_senses(Lexicon.load(lexicon)), sys.stdout)
