"""The Snakemake command behind `unidiom tables` and `make tables`."""

import math
import re
import shutil
import socket
from collections.abc import Sequence
from pathlib import Path

import psutil

from unidiom.experiments.config import SUITE, here_or_bundled
from unidiom.experiments.layers import read_config
from unidiom.store.atomic import write_json
from unidiom.store.digests import digest

_STATE = Path(".snakemake")


def unlock_if_dead() -> None:
    """Snakemake's lock outlives a crash. It goes if all runs since were this host's, and none is alive."""
    locked = min((lock.stat().st_mtime for lock in _STATE.glob("locks/*")), default=math.inf)
    logs = (log.read_bytes() for log in _STATE.glob("log/*.log") if log.stat().st_mtime >= locked)
    hosts = {host.decode() for log in logs for host in re.findall(rb"(?m)^ *Host: (.+)", log)}
    others = (each.info for each in psutil.process_iter(["cwd", "cmdline"]) if each != psutil.Process())
    here = (word for each in others if each["cwd"] == str(Path.cwd()) for word in (each["cmdline"] or ())[:3])
    if hosts == {socket.gethostname()} and "snakemake" not in (Path(word).name for word in here):
        shutil.rmtree(_STATE / "locks", ignore_errors=True)


def _clean_config(name: str) -> str:
    """Snakemake reads only UTF-8, and words a mistake in a page. Give it a copy that we have read."""
    values = read_config(here_or_bundled(name))
    write_json(copy := _STATE / "configs" / f"{digest(values)}.json", values)
    return str(copy)


def snakemake_arguments(given: Sequence[str]) -> list[str]:
    words = [part for word in given for part in (word.split("=", 1) if word.startswith("--") else [word])]
    kept, configs = [], []
    while words:
        word = words.pop(0)
        if word in ("--configfile", "--configfiles") and words:
            configs.append(words.pop(0))
            while words and words[0].endswith((".yaml", ".yml", ".json")):  # but a target is not swallowed
                configs.append(words.pop(0))
        elif word == "--profile" and words:
            kept += [word, str(here_or_bundled(words.pop(0)))]
        elif words and f"{word}={words[0]}" in given:
            kept.append(f"{word}={words.pop(0)}")
        else:
            kept.append(word)
    if not any(re.match(r"-[a-z]?[cj]|--(cores|jobs|profile)\b", word) for word in kept):
        kept += ["--cores", "all"]
    if configs:
        kept += ["--configfiles", *map(_clean_config, configs)]
    return ["--snakefile", str(SUITE / "Snakefile"), *kept]
