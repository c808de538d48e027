"""Find a model's files without importing torch. Its name is a folder, a hub name, or `hub name@revision`."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from functools import cache, partial
from pathlib import Path
from typing import Any

from unidiom.errors import UnidiomError, first_line
from unidiom.store.cache import Cache
from unidiom.store.digests import digest, file_stamp

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")  # the first that a model has
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
_SECONDS_TO_ANSWER = 10
_PINNED = re.compile(r"(\w[\w.-]*(?:/[\w.-]+)?)@(.+)")


def _repository_and_revision(name: str) -> tuple[str, str]:
    pinned = _PINNED.fullmatch(name)
    return (pinned[1], pinned[2]) if pinned and not Path(name).is_dir() else (name, "main")


def short_name(name: str) -> str:
    """A model's name without its publisher and revision, or its folder without the path."""
    return _repository_and_revision(name)[0].rstrip("/").rpartition("/")[2]


def is_folder(name: str) -> bool:
    return name.startswith((".", "/", "~")) or Path(name).is_dir()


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
    (repository, commit), (weights, _) = _commit(name), _weights(name)
    with _hub(name) as hub:
        patterns = {
            "allow_patterns": [*_SMALL_FILES, weights, f"*/{weights}"],
            "ignore_patterns": _OTHER_RUNTIMES,
        }
        fetch = partial(hub.snapshot_download, repository, revision=commit, **patterns)
        # When the hub fails, the client returns whatever is here. Only a stored listing shows it whole.
        with suppress(hub.errors.CachedRepoTreeNotFoundError, hub.errors.IncompleteSnapshotError):
            hub.get_cached_repo_tree(repository, revision=commit)
            return Path(fetch(local_files_only=True))
        if not any((folder := Path(fetch())).glob(weights)):
            raise ConnectionError("the hub did not send its weights")
    return folder


def model_config(name: str) -> dict[str, Any]:
    """This downloads no weights."""
    try:
        return json.loads((_folder_with_config(name) / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise UnidiomError(f"cannot load the model {name}: it has no readable config.json") from error


def weights_mb(name: str) -> int:
    """The size of a model's weights, found without downloading them."""
    return _weights(name)[1] // 10**6


def _weights(name: str) -> tuple[str, int]:
    """The pattern of the files that hold the weights, and their bytes."""
    sizes = {file.name: file.stat().st_size for file in _folder_with_config(name).iterdir() if file.is_file()}
    if not (_own_folder(name) or any(fnmatch(file, pattern) for file in sizes for pattern in _WEIGHTS)):
        repository, commit = _commit(name)
        with _hub(name) as hub:
            listing = hub.list_repo_tree(repository, revision=commit)
            sizes = {each.path: each.size for each in listing if isinstance(each, hub.RepoFile)}
    for pattern in _WEIGHTS:
        if own := [size for file, size in sizes.items() if fnmatch(file, pattern)]:
            return pattern, sum(own)
    raise UnidiomError(f"cannot load the model {name}: it has no PyTorch weights")


def _folder_with_config(name: str) -> Path:
    if folder := _own_folder(name):
        return folder
    (repository, revision), (_, commit), known = (
        _repository_and_revision(name),
        _commit(name),
        Cache("commits"),
    )
    with _hub(name) as hub:
        if not known.get(name):  # the first commit is kept, so that later runs agree, and work offline
            if not hub.try_to_load_from_cache(repository, "config.json", revision=revision):
                hub.hf_hub_download(repository, "config.json", revision=revision)  # the client keeps it too
            known.put(name, commit)
        return Path(hub.hf_hub_download(repository, "config.json", revision=commit)).parent


@cache
def _commit(name: str) -> tuple[str, str]:
    """This writes nothing, so that a workflow can ask while it only plans."""
    repository, revision = _repository_and_revision(name)
    if commit := Cache("commits").get(name):
        return repository, commit
    with _hub(name) as hub:
        if isinstance(
            config := hub.try_to_load_from_cache(repository, "config.json", revision=revision), str
        ):
            return repository, Path(config).parent.name
        # A mirror may list a commit that it does not hold, so a file says which one it serves.
        address = hub.hf_hub_url(repository, "config.json", revision=revision)
        return repository, hub.get_hf_file_metadata(address, timeout=_SECONDS_TO_ANSWER).commit_hash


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
        cause, remedy = first_line(error), "check the name and the network, or give a folder"
        if isinstance(error, huggingface_hub.errors.GatedRepoError):
            cause = " ".join((error.server_message or "it is gated").split())
            remedy = "ask for access on its page, and run `hf auth login`"
        elif isinstance(error, huggingface_hub.errors.RepositoryNotFoundError):
            cause, remedy = (
                "the hub shows no such model",
                "check the name, or run `hf auth login` if it is private",
            )
        raise UnidiomError(f"cannot fetch the model {name}: {cause.rstrip('.')}; {remedy}") from error
