"""The Snakemake command behind `unidiom tables` and `make tables`."""

import re
from collections.abc import Sequence

from unidiom.experiments.config import SUITE, WORK, here_or_bundled, read_config
from unidiom.store.atomic import write_json
from unidiom.store.digests import digest

# The workflow holds a lock that dies with its process, and a finished name is always whole.
# So Snakemake's own lock and its marks on unfinished jobs, which both outlive a crash, can be set aside.
_AFTER_ANY_CRASH = ("--nolock", "--rerun-incomplete")


def _clean_config(name: str) -> str:
    """Snakemake reads only UTF-8, and words a mistake in a page. Give it a copy that we have read."""
    values = read_config(here_or_bundled(name))
    write_json(copy := WORK / "config" / f"{digest(values)}.json", values)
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
    return ["--snakefile", str(SUITE / "Snakefile"), *_AFTER_ANY_CRASH, *kept]
