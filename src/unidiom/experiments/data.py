"""Where each file comes from: a mirror, the bundled sample, or its source, with a checksum."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from unidiom.corpus.shards import list_shards
from unidiom.errors import UnidiomError, first_line
from unidiom.evaluate.tasks import read_benchmark
from unidiom.experiments.cells import Condition, cells_of
from unidiom.experiments.config import SEMEVAL, SUITE, Config, here_or_bundled
from unidiom.lm.hub import model_folder, model_identity
from unidiom.store.atomic import atomic_path, write_text

DOWNLOADS = "results/downloads"  # shared by all runs
_TIMEOUT = 60  # seconds without a byte
_SAMPLE_NOTE = "The sample is model-written and model-labelled: these figures are no evidence of quality."
_CORPUS_NOTE = "The contexts come from the few bundled sentences; name your own under corpus."


def _is_url(name: str | None) -> bool:
    return str(name).startswith(("http://", "https://"))


class Data:
    """The config's data sets and corpora, as paths. `sources` says how to fetch those under `DOWNLOADS`."""

    def __init__(self, config: Config) -> None:
        self.config, self.shards = config, cache(self._shards)
        self.sources: dict[str, dict[str, str | None]] = {}
        self.mirror = SUITE / "sample" if config.data == "sample" else None
        if config.mirror and not _is_url(config.mirror):
            if self.mirror:
                raise UnidiomError(
                    "mirror is set, but this config uses the sample; add --configfile config/semeval.yaml"
                )
            if not (folder := Path(config.mirror).expanduser()).is_dir():
                raise UnidiomError(f"config: mirror: there is no folder {config.mirror}")
            self.mirror = folder
        # The user's own files are checked at once, and the public ones when a table needs them.
        for lang in config.corpus.keys() & config.languages:
            self.shards(lang)
        for name in config.benchmarks:
            read_benchmark(self.file(name, "test"))
        self.absent = [name for name in config.asmr.languages if not self.parseme(*name.split("/"))]

    def _download(self, url: str, sha256: str | None = None) -> str:
        address = urlsplit(url)
        name = Path(
            address.netloc, quote(address.query, safe=""), address.path.strip("/") or "file"
        ).as_posix()
        self.sources[name] = {"url": url, "sha256": sha256}
        return f"{DOWNLOADS}/{name}"

    def file(self, dataset: str, name: str, required: bool = True) -> str:
        """From the mirror's folder, compressed or not; else a download, from the mirror's address if any."""
        if dataset in self.config.benchmarks:
            if not (path := here_or_bundled(self.config.benchmarks[dataset].gold)).is_file():
                raise UnidiomError(f"config: benchmarks.{dataset}.gold: there is no file {path}")
            return str(path)
        if dataset not in self.config.datasets or name not in self.config.datasets[dataset].files:
            raise UnidiomError(f"config: datasets has no file {name} in {dataset}; add it under merge")
        source = self.config.datasets[dataset]
        file = source.files[name]
        place, url = f"{source.folder}/{file.path}", f"{source.url}/{file.at_source or file.path}"
        if not self.mirror:
            return self._download(
                f"{self.config.mirror.rstrip('/')}/{place}" if self.config.mirror else url, file.sha256
            )
        paths = (self.mirror / (place.removesuffix(".gz") + ending) for ending in (".gz", ""))
        if not (found := next((str(path) for path in paths if path.is_file()), "")) and required:
            raise UnidiomError(f"the mirror has no {self.mirror / place}; it comes from {url}")
        return found

    def files(self, dataset: str, *names: str) -> dict[str, str]:
        return {name: self.file(dataset, name) for name in names or self.config.datasets[dataset].files}

    def splits(self, benchmark: str, lang: str) -> dict[str, str]:
        """All of a language's that can be had."""
        files = {name: self.file(benchmark, name, False) for name in self.config.splits(benchmark)[lang]}
        return {name: path for name, path in files.items() if path}

    def task(self, benchmark: str, split: str, lang: str, **_: Any) -> dict[str, str]:
        """A split's files, with the STS gold or the corpora that it is rebuilt from."""
        files = self.files(benchmark, *split.split("+"))
        if (benchmark, split) == (SEMEVAL, "dev"):
            files["sts_gold"] = self.file(SEMEVAL, "dev-gold")
        if (benchmark, split) == (SEMEVAL, "test"):
            files |= {f"general_{k}": path for k, path in self.files(self.config.semeval[lang].sts).items()}
        return files

    def _shards(self, lang: str) -> dict[str, str]:
        """By a relative name, which their scans are filed under."""
        default = str(self.mirror / "corpus" / lang) if self.mirror else self.config.public_corpus.get(lang)
        if not any(names := self.config.corpus.get(lang) or [default]):
            raise UnidiomError(f"config: corpus has no entry for {lang}; name its files")
        paths = [*map(str, list_shards(str(name) for name in names if not _is_url(name)))]
        paths += [self._download(str(name)) for name in names if _is_url(name)]
        return {path.removeprefix(f"{SUITE}/").replace("../", "up/").lstrip("/"): path for path in paths}

    def size(self, lang: str, shard: str) -> int | None:
        """A shard that is moved into place keeps its old time, so Snakemake is told this too."""
        path = self.shards(lang)[shard]
        return None if path.startswith(DOWNLOADS) else Path(path).stat().st_size

    def caveats(self, conditions: Sequence[Condition]) -> list[str]:
        """What a table of these conditions must say of the bundled sample."""
        cells = [cell for each in conditions for cell in cells_of(self.config, each)]
        gold = {Path(self.file(cell["benchmark"], cell["split"].partition("+")[0])) for cell in cells}
        if self.config.data != "sample":
            return []
        if not gold or any(path.resolve().is_relative_to(SUITE / "sample") for path in gold):
            return [_SAMPLE_NOTE]
        return [] if all(cell["lang"] in self.config.corpus for cell in cells) else [_CORPUS_NOTE]

    def parseme(self, release: str, lang: str) -> dict[str, str]:
        """The splits of a language; none, if it is neither at hand nor can be fetched."""
        source = self.config.datasets.get(name := f"parseme/{release}/{lang}")
        if self.config.parseme and not source:
            return _cupt_files(Path(self.config.parseme).expanduser() / lang)
        if self.mirror:
            return _cupt_files(self.mirror / name) if (self.mirror / name).is_dir() else {}
        # A mirror's address need not hold the files that have no checksum.
        files = source.files.items() if source else ()
        return {
            split: self.file(name, split) for split, file in files if file.sha256 or not self.config.mirror
        }


def _cupt_files(folder: Path) -> dict[str, str]:
    if not folder.is_dir():
        raise UnidiomError(f"config: parseme: there is no folder {folder}; unpack it, or edit asmr.languages")
    paths = (folder / f"{split}.cupt{end}" for split in ("train", "dev", "test") for end in (".gz", ""))
    files = {path.name.partition(".")[0]: str(path) for path in paths if path.is_file()}
    if "test" not in files or len(files) < 2:
        raise UnidiomError(f"{folder} must hold test.cupt, and train.cupt or dev.cupt")
    return files


def fetch_model(out: str, name: str) -> None:
    model_folder(name)
    write_text(out, f"{model_identity(name)}\n")


def fetch_data(out: str | Path, url: str, sha256: str | None) -> None:
    import pooch

    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT)
    with atomic_path(out) as temporary:
        try:
            pooch.retrieve(url, sha256, temporary.name, temporary.parent, downloader=downloader)
        except ValueError:
            raise UnidiomError(f"{url} does not match its checksum; try again, or set mirror") from None
        except OSError as error:
            raise UnidiomError(
                f"cannot download {url}: {first_line(error)}; try again, or set mirror"
            ) from error
