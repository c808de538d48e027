"""What grows with the corpus: scanning time, peak memory, and the workflow's planning."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from engines import timed
from workload import Workload
from xopen import xopen

from unidiom.corpus.collect import scan
from unidiom.corpus.settings import Scan

UNIDIOM = Path(sys.executable).with_name("unidiom")


def usage(command: list, folder: str, **environment: str):
    """What a command used, by the kernel's count."""
    process = subprocess.Popen(command, cwd=folder, env={**os.environ, **environment}, stdout=subprocess.PIPE)
    process.stdout.read()
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return used


def measure_scan(workload: Workload) -> dict:
    """Random pairs of the text's own words begin often, and seldom end."""
    with xopen(workload.mirror / "raw/en-news.txt.xz", "rb") as file:
        text = file.read()
    words, draw = re.findall(r"[a-z]{4,}", text[:2_000_000].decode(errors="ignore")), random.Random(0)
    vocabulary = sorted(set(words))
    forms = [f"{draw.choice(words)} {draw.choice(vocabulary)}" for _ in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        (shard := Path(folder, "text")).write_bytes(text * 10)
        Path(folder, "forms").write_text("\n".join(forms))
        grep = usage(["grep", "-Fif", "forms", "text"], folder, LC_ALL="C")
        _, ours = timed(scan, [shard], forms, "en", Scan())
    megabytes, theirs = len(text) / 1e5, grep.ru_utime + grep.ru_stime
    return {"unidiom MB/s": megabytes / ours, "grep MB/s": megabytes / theirs, "ratio": theirs / ours}


def measure_memory(workload: Workload) -> dict:
    """The larger corpus holds each line ten times, each time with another first word."""
    forms, peaks = [form for form, _ in workload.samples(8, 16)], {}
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "forms").write_text("\n".join(forms))
            with Path(folder, "corpus").open("wb") as corpus:
                for shard in workload.shards:
                    with xopen(shard, "rb") as file:
                        corpus.writelines(b"%d %s" % (copy, line) for line in file for copy in range(copies))
            command = [
                UNIDIOM,
                "build",
                "forms",
                "--corpus",
                "corpus",
                "--out",
                "lexicon",
                "--max-sentences",
                "16",
            ]
            peaks[f"GB at {copies}×"] = usage(command, folder, UNIDIOM_CACHE=folder).ru_maxrss * 1024 / 1e9
    return {**peaks, "ratio": peaks["GB at 10×"] / peaks["GB at 1×"]}


def measure_planning(_workload: Workload) -> dict:
    """CPU seconds for a dry run of the paper's whole grid."""
    seconds = {}
    for shards in (500, 1000, 2000):
        with tempfile.TemporaryDirectory() as folder:
            for number in range(shards):
                (shard := Path(folder, ("en", "pt", "gl")[number % 3], f"{number}.txt")).parent.mkdir(
                    exist_ok=True
                )
                shard.touch()
            config = {"extends": "paper.yaml", "corpus": {lang: lang for lang in ("en", "pt", "gl")}}
            Path(folder, "many.json").write_text(json.dumps(config))
            used = usage([UNIDIOM, "tables", "all_tables", "--dry-run", "--configfile", "many.json"], folder)
            seconds[f"{shards} shards"] = used.ru_utime + used.ru_stime
    return seconds
