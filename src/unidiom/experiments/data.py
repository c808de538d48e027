"""Where each file comes from: a mirror, the bundled sample, or its source, with a checksum."""

import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from unidiom.corpus.shards import list_shards
from unidiom.errors import UnidiomError, first_line
from unidiom.experiments.config import SUITE, WORK, Config, here_or_bundled
from unidiom.store.atomic import atomic_path
from unidiom.store.digests import digest, file_digest, file_stamp

_TIMEOUT = 60  # seconds without a byte


class File(NamedTuple):
    path: str
    digest: str


def paths(files: Any) -> list[str]:
    return [file.path for file in files]


def digests(files: Any) -> list[str]:
    return [file.digest for file in files]


def _is_url(name: str | None) -> bool:
    return str(name).startswith(("http://", "https://"))


def _local(path: Path) -> File:
    return File(str(path), file_digest(path))


class Data:
    """The config's data sets and corpora, as files. One that must be fetched is listed in `downloads`."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.downloads: dict[str, tuple[str, str | None]] = {}
        self.file, self.shards, self.parseme = cache(self._file), cache(self._shards), cache(self._parseme)
        self.mirror = SUITE / "sample" if config.data == "sample" else None
        if config.mirror and not _is_url(config.mirror):
            if self.mirror:
                raise UnidiomError(
                    "mirror is set, but this config uses the sample; add --configfile config/semeval.yaml"
                )
            self.mirror = Path(config.mirror).expanduser()
            if not self.mirror.is_dir():
                raise UnidiomError(f"config: mirror: there is no folder {config.mirror}")

    def _download(self, url: str, sha256: str | None = None) -> File:
        self.downloads[name := digest(url, sha256)] = url, sha256
        return File(str(WORK / "downloads" / name / (Path(urlsplit(url).path).name or "file")), name)

    def _file(self, dataset: str, name: str) -> File:
        """From the mirror's folder, compressed or not; else a download, from the mirror's address if any."""
        if dataset in self.config.benchmarks:
            if not (path := here_or_bundled(self.config.benchmarks[dataset].gold)).is_file():
                raise UnidiomError(f"config: benchmarks.{dataset}.gold: there is no file {path}")
            return _local(path)
        if dataset not in self.config.datasets or name not in self.config.datasets[dataset].files:
            raise UnidiomError(f"config: datasets has no file {name} in {dataset}; add it under merge")
        source = self.config.datasets[dataset]
        file = source.files[name]
        place, url = f"{source.folder}/{file.path}", f"{source.url}/{file.at_source or file.path}"
        if not self.mirror:
            return self._download(
                f"{self.config.mirror.rstrip('/')}/{place}" if self.config.mirror else url, file.sha256
            )
        for path in (self.mirror / (place.removesuffix(".gz") + ending) for ending in (".gz", "")):
            if path.is_file():
                return _local(path)
        raise UnidiomError(f"the mirror has no {self.mirror / place}; it comes from {url}")

    def files(self, dataset: str) -> dict[str, File]:
        return {name: self.file(dataset, name) for name in self.config.datasets[dataset].files}

    def _shards(self, lang: str) -> list[File]:
        default = str(self.mirror / "corpus" / lang) if self.mirror else self.config.public_corpus.get(lang)
        if not any(names := self.config.corpus.get(lang) or [default]):
            raise UnidiomError(f"config: corpus has no entry for {lang}; name its files")
        local = list_shards(str(name) for name in names if not _is_url(name))
        remote = [self._download(str(name)) for name in names if _is_url(name)]
        return [File(str(shard), digest(file_stamp(shard))) for shard in local] + remote

    def _parseme(self, language: str) -> dict[str, File]:
        """The splits of a language, named as `1.3/EN`; none, if it is neither at hand nor can be fetched."""
        source = self.config.datasets.get(name := f"parseme/{language}")
        if self.config.parseme and not source:
            return _cupt_files(Path(self.config.parseme).expanduser() / language.partition("/")[2])
        if self.mirror:
            return _cupt_files(self.mirror / name) if (self.mirror / name).is_dir() else {}
        # A mirror's address need not hold the files that have no checksum.
        files = source.files.items() if source else ()
        return {
            split: self.file(name, split) for split, file in files if file.sha256 or not self.config.mirror
        }


def _cupt_files(folder: Path) -> dict[str, File]:
    if not folder.is_dir():
        raise UnidiomError(f"config: parseme: there is no folder {folder}; unpack it, or edit asmr.languages")
    found = (
        (split, folder / f"{split}.cupt{end}") for split in ("train", "dev", "test") for end in (".gz", "")
    )
    files = {split: _local(path) for split, path in found if path.is_file()}
    if "test" not in files or len(files) < 2:
        raise UnidiomError(f"{folder} must hold test.cupt, and train.cupt or dev.cupt")
    return files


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
