"""Find a model's files without importing torch. Its name is a folder, a hub name, or `hub name@revision`."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from unidiom.errors import UnidiomError, first_line
from unidiom.store.cache import Cache
from unidiom.store.digests import digest, file_stamp

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
_SECONDS_TO_ANSWER = 10
_PINNED = re.compile(r"(\w[\w.-]*(?:/[\w.-]+)?)@(.+)")


def _repository_and_revision(name: str) -> tuple[str, str]:
    pinned = _PINNED.fullmatch(name)
    return (pinned[1], pinned[2]) if pinned and not Path(name).is_dir() else (name, "main")


def short_name(name: str) -> str:
    """A model's name without its publisher and revision, or its folder without the path."""
    return _repository_and_revision(name)[0].rstrip("/").rpartition("/")[2]


def is_missing_folder(name: str) -> bool:
    return name.startswith((".", "/", "~")) and not Path(name).expanduser().is_dir()


def _own_folder(name: str) -> Path | None:
    if is_missing_folder(name):
        raise UnidiomError(f"cannot load the model {name}: there is no such folder")
    return folder if (folder := Path(name).expanduser()).is_dir() else None


def model_identity(name: str) -> str:
    """`name@commit`, or a digest of a folder's files: it changes whenever the weights may have changed."""
    if folder := _own_folder(name):
        return digest([file_stamp(path) for path in sorted(folder.rglob("*")) if path.is_file()])
    return "@".join(_commit(name))


def model_folder(name: str) -> Path:
    """Download a model unless it is here."""
    if folder := _own_folder(name):
        return folder
    for weights in ("*.safetensors", "*pytorch_model*.bin"):
        if any((folder := _download(name, *_SMALL_FILES, weights)).glob(weights)):
            return folder
    raise UnidiomError(f"cannot load the model {name}: it has no PyTorch weights")


def model_config(name: str) -> dict[str, Any]:
    """This downloads no weights."""
    try:
        return json.loads(
            ((_own_folder(name) or _download(name, "config.json")) / "config.json").read_bytes()
        )
    except (OSError, ValueError) as error:
        raise UnidiomError(f"cannot load the model {name}: it has no readable config.json") from error


@cache
def _commit(name: str) -> tuple[str, str]:
    """The commit that a name first led to is kept, so that later runs agree, and work offline."""
    repository, revision = _repository_and_revision(name)
    known = Cache("commits")
    if not (commit := known.get(name)):
        with _hub(name) as hub:
            # A mirror may list a commit that it does not hold, so a file says which one it serves.
            fetch_config = partial(hub.hf_hub_download, repository, "config.json", revision=revision)
            try:
                config = fetch_config(local_files_only=True)
            except hub.errors.LocalEntryNotFoundError:
                # The download has no time limit, so this finds out first whether the hub answers.
                hub.model_info(repository, revision=revision, timeout=_SECONDS_TO_ANSWER)
                config = fetch_config()
        known.put(name, commit := Path(config).parent.name)
    return repository, commit


@cache
def _download(name: str, *patterns: str) -> Path:
    repository, commit = _commit(name)
    known = Cache("downloads", repository, commit)
    folder, files = known.get(patterns) or ("", [])
    if not (files and all(Path(folder, file).exists() for file in files)):
        with _hub(name) as hub:
            folder = hub.snapshot_download(
                repository, revision=commit, allow_patterns=list(patterns), ignore_patterns=_OTHER_RUNTIMES
            )
        known.put(patterns, (folder, [file.name for each in patterns for file in Path(folder).glob(each)]))
    return Path(folder)


@contextmanager
def _hub(name: str) -> Iterator[Any]:
    import huggingface_hub
    from huggingface_hub.utils import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield huggingface_hub
    except Exception as error:  # the client's errors and its transports' share no other base
        raise UnidiomError(
            f"cannot fetch the model {name}: {first_line(error).rstrip('.')}; "
            "check the name and the network, or give a folder"
        ) from error
