"""The `unidiom` command. Each command imports the library inside its function, so that `--help` is quick."""

import errno
import logging
import os
import sys
from typing import Annotated, TextIO

import typer

from unidiom.cli import experiments, find, paraphrase, rewrite
from unidiom.errors import UnidiomError, first_line
from unidiom.progress import log, report_to_stderr

app = typer.Typer(
    help="Find idioms and other multiword expressions, and put them in plain words.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
score = typer.Typer(help="Score a system's output against gold.", no_args_is_help=True)
app.add_typer(score, name="score")
app.command()(rewrite.rewrite)
app.command()(rewrite.check)
app.command()(rewrite.lsp)
app.command()(rewrite.export)
app.command()(paraphrase.build)
app.command()(paraphrase.paraphrase)
app.command()(paraphrase.show)
app.command()(find.find)
app.command()(find.tag)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(experiments.tables)
score.command("sts")(experiments.score_sts)
score.command("cupt")(find.score_cupt)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    if version:
        from importlib import metadata

        print("unidiom", metadata.version("unidiom"))
        raise typer.Exit


def main() -> None:
    sys.stdout, sys.stderr = _reopened(1), _reopened(2)
    report_to_stderr(logging.INFO)
    status = _run()
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python would try again as it ends, and change the status
            _discard(stream.fileno())
    sys.exit(status)


def _run() -> int | str | None:
    """The exit status. No error may give 1, by which `check` says that it found idioms."""
    try:
        try:
            return app()
        except SystemExit as end:
            if end.code == 1 and isinstance(end.__context__, OSError | typer.Abort):
                raise end.__context__.__cause__ or end.__context__ from None  # typer gives these 1
            return end.code
        finally:
            sys.stdout.flush()  # here, where a full disk can still be reported
    except BrokenPipeError:  # the reader has all that it wants
        return 141  # as for SIGPIPE
    except KeyboardInterrupt:
        return 130
    except UnidiomError as error:
        log.error("%s", error)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        log.error("%s", f"cannot write the output: {error.strerror}" if is_full else first_line(error))
    except BaseException:  # a Rust library's panic is no Exception
        log.exception("failed unexpectedly; please report this:")
    return 2


def _reopened(descriptor: int) -> TextIO:
    """UTF-8 whatever the locale. Always buffered, as an unbuffered write may be cut short in silence."""
    try:
        os.fstat(descriptor)
    except OSError:  # a job may start with it closed
        _discard(descriptor)
    by_line = descriptor == 2 or os.isatty(descriptor) or os.environ.get("PYTHONUNBUFFERED")
    return os.fdopen(descriptor, "w", 1 if by_line else -1, "utf-8", "backslashreplace", closefd=False)


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
