"""The `unidiom` command. Each command imports the library inside its function, so that `--help` is quick."""

import errno
import io
import logging
import os
import sys
from pathlib import Path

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
app.command()(rewrite.export)
app.command()(paraphrase.build)
app.command()(paraphrase.paraphrase)
app.command()(paraphrase.show)
app.command()(find.find)
app.command()(find.tag)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(experiments.tables)
score.command("sts")(experiments.score_sts)
score.command("cupt")(find.score_cupt)


def main() -> None:
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115  (a job may start with it closed)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever the locale
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    report_to_stderr(logging.INFO)
    try:
        try:
            app()
        finally:
            sys.stdout.flush()  # here, where a full disk can still be reported
    except UnidiomError as error:
        log.error("%s", error)
        sys.exit(2)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to flush again as it ends
        if error.errno == errno.EPIPE:  # the reader has all that it wants
            sys.exit(1)
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        log.error("%s", f"cannot write the output: {error.strerror}" if is_full else first_line(error))
        sys.exit(2)
