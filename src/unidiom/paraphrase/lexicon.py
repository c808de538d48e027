"""The lexicon file: gzipped JSON Lines, a header and then one entry a line. It holds data, never code."""

import base64
import gzip
import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from unidiom.errors import UnidiomError, first_line
from unidiom.paraphrase.migration import migrated_settings
from unidiom.paraphrase.records import Entry, Paraphrase, Sense
from unidiom.paraphrase.settings import Settings
from unidiom.store.atomic import atomic_path

FORMAT = "unidiom-lexicon"
FORMAT_VERSION = 1


def entry_to_json(entry: Entry) -> dict[str, Any]:
    value = asdict(entry)
    for sense in value["senses"]:
        sense["centroid"] = base64.b64encode(sense["centroid"].astype("<f2").tobytes()).decode()
    return value


def entry_from_json(value: dict[str, Any]) -> Entry:
    senses = tuple(
        Sense(
            **{
                **sense,
                "centroid": np.frombuffer(base64.b64decode(sense["centroid"]), dtype="<f2"),
                "paraphrases": tuple(Paraphrase(**paraphrase) for paraphrase in sense["paraphrases"]),
                "examples": tuple(sense["examples"]),
            }
        )
        for sense in value["senses"]
    )
    points = tuple(map(tuple, value["points"]))
    return Entry(**{**value, "senses": senses, "outliers": tuple(value["outliers"]), "points": points})


def _is_lexicon(path: str | Path) -> bool:
    """By its first bytes, so that one that was cut short still counts."""
    try:
        with Path(path).open("rb") as file:
            return FORMAT.encode() in zlib.decompressobj(wbits=31).decompress(file.read(4096), 64)
    except (OSError, zlib.error):
        return False


def check_destination(path: str | Path) -> None:
    """Refuse, before any long work, a path where saving would fail or destroy something else."""
    path = Path(path)
    if path.is_dir():
        raise UnidiomError(f"{path} is a folder, and a lexicon is one file; choose another name")
    if path.is_file() and path.stat().st_size and not _is_lexicon(path):
        raise UnidiomError(f"{path} exists and is not a lexicon; remove it or choose another name")


@dataclass(frozen=True)
class Lexicon:
    settings: Settings
    entries: dict[str, Entry]
    missing: tuple[str, ...] = ()  # forms that were asked for, and that the corpus lacks

    def save(self, path: str | Path) -> None:
        check_destination(path)
        header = {
            "format": FORMAT,
            "version": FORMAT_VERSION,
            "settings": self.settings.model_dump(),
            "missing": self.missing,
        }
        with (
            atomic_path(path) as temporary,
            temporary.open("wb") as raw,
            gzip.GzipFile("", "wb", fileobj=raw, mtime=0) as file,
        ):
            for record in (header, *map(entry_to_json, self.entries.values())):
                file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        if not Path(path).is_file():
            raise UnidiomError(f"no lexicon at {path}; make one with `unidiom build`")
        if not _is_lexicon(path):
            raise UnidiomError(f"{path} is not a lexicon; give the file that `unidiom build` wrote")
        try:
            with gzip.open(path) as file:
                header = json.loads(file.readline())
                if header["version"] > FORMAT_VERSION:
                    raise UnidiomError(
                        f"{path} has lexicon format {header['version']}, newer than this release's "
                        f"{FORMAT_VERSION}; upgrade unidiom"
                    )
                entries = {each.form: each for each in map(entry_from_json, map(json.loads, file))}
            settings = Settings.model_validate(migrated_settings(header["settings"]))
            return cls(settings, entries, tuple(header["missing"]))
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise UnidiomError(f"{path} is damaged ({first_line(error)}); build it again") from error
