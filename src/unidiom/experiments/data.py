"""Where each public file comes from: a mirror, the bundled sample, or its source, with a checksum."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from unidiom.corpus.shards import list_shards
from unidiom.errors import UnidiomError, first_line
from unidiom.experiments.config import SUITE, Config, Language
from unidiom.experiments.plan import File, Plan
from unidiom.lm.hub import model_identity
from unidiom.store.atomic import atomic_path, write_json

_TIMEOUT = 60  # seconds without a byte


@dataclass(frozen=True)
class Source:
    """`path` is the file's place in a mirror."""

    path: str
    url: str
    sha256: str | None


def on_github(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"


def _semeval(path: str, sha256: str) -> Source:
    commit = "872625c8f9c5d656b7866ff063a2ab0238ac4c80"
    url = on_github("H-TayyarMadabushi/SemEval_2022_Task2-idiomaticity", commit, f"SubTaskB/{path}")
    return Source(f"semeval2022/SubTaskB/{path}", url, sha256)


def _assin(name: str, sha256: str) -> Source:
    url = on_github("ruanchaves/assin", "f8ed74afb10dbc9e588e66c764ca66b002a50fc5", f"sources/{name}")
    return Source(f"sts/{name}", url, sha256)


SEMEVAL = {
    "train": _semeval(
        "TrainData/train_data.csv", "484463ceb7170451876922f2051e7b0d56614520b56886b9b3cd884823c303bb"
    ),
    "dev": _semeval(
        "EvaluationData/dev.csv", "f7a36a4077e3c979b45d3be97732ebd591268ed15c6a7996c806e43ca4b6c4da"
    ),
    "eval": _semeval(
        "EvaluationData/eval.csv", "488827fb64815e3eaf6eed38357b4bc4b961644a2e4889b241f85e5a39dbf530"
    ),
    "test": _semeval("TestData/test.csv", "4bc8379419f748f62a3e978b05b20a3bf344b6357781807935a3717151fe8d56"),
}
DEV_GOLD = _semeval(
    "EvaluationData/dev.gold.csv", "69c724ea45a82e0fd6dc76a18332be5a2fc6ee08af246470b7f2c6e59ddfd511"
)
STS_BENCHMARK = Source(
    "sts/stsbenchmark.tsv.gz",
    "https://sbert.net/datasets/stsbenchmark.tsv.gz",
    "aa3ae9b0060fdab8a7239df4bed7668086b4181e7cf6e921d086a70f9e42c17e",
)
ASSIN = {
    "train": _assin(
        "assin2-train-only.xml", "0909e113e30f53a64ee7ef28b3287e78790ca06e45011caf07d38777877e367f"
    ),
    "dev": _assin("assin2-dev.xml", "b6639e7fb562325fe847b249d96f14d7d4fab0d5fe5aa542c19089d0d0c9081c"),
    "test": _assin("assin2-test.xml", "246fbaa0a5f8120b00baee4c9d64bf6f0c6669fbdbcb9fab5563114699f3890c"),
}
_FINEWEB = "https://huggingface.co/datasets/HuggingFaceFW"
PUBLIC_SHARDS = {
    "en": f"{_FINEWEB}/fineweb/resolve/main/sample/10BT/000_00000.parquet",
    "pt": f"{_FINEWEB}/fineweb-2/resolve/main/data/por_Latn/train/000_00000.parquet",
    "gl": "https://data.statmt.org/cc-100/gl.txt.xz",
}


def _is_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def mirror_folder(config: Config) -> Path | None:
    if config.mirror is None or _is_url(config.mirror):
        return SUITE / "sample" if config.data == "sample" else None
    if config.data == "sample":
        raise UnidiomError(
            "mirror is set, but this config uses the sample; add --configfile config/semeval.yaml"
        )
    if not (folder := Path(config.mirror).expanduser()).is_dir():
        raise UnidiomError(f"config: mirror: there is no folder {config.mirror}")
    return folder


def data_file(plan: Plan, source: Source) -> File:
    """From the mirror's folder, compressed or not; else a download, from the mirror's address if any."""
    if folder := mirror_folder(plan.config):
        plain = source.path.removesuffix(".gz")
        for path in (folder / source.path, folder / plain, folder / f"{plain}.gz"):
            if path.is_file():
                return File.small(path)
        raise UnidiomError(f"the mirror has no {folder / source.path}; it comes from {source.url}")
    url = f"{plan.config.mirror.rstrip('/')}/{source.path}" if plan.config.mirror else source.url
    return _download(plan, url, source.sha256)


def _download(plan: Plan, url: str, sha256: str | None) -> File:
    name = Path(urlsplit(url).path).name
    stem, dot, ending = name.partition(".")  # readers tell a format by its ending
    return plan.add("fetch_data", stem, {"url": url, "sha256": sha256}, suffix=dot + ending)


def corpus_shards(plan: Plan, lang: Language) -> list[File]:
    folder = mirror_folder(plan.config)
    named = plan.config.corpus.get(lang) or (str(folder / "corpus" / lang) if folder else PUBLIC_SHARDS[lang])
    names = [named] if isinstance(named, str) else named
    return [
        *(File.large(shard) for shard in list_shards(name for name in names if not _is_url(name))),
        *(_download(plan, name, None) for name in names if _is_url(name)),
    ]


def fetch_data(out: Path, url: str, sha256: str | None) -> None:
    import sys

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


def fetch_model(out: Path, name: str) -> None:
    write_json(out, model_identity(name))
