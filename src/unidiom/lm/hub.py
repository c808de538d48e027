"""Find a model's files, by hub name or folder, without importing torch."""

import json
import logging
import sys
from functools import cache
from pathlib import Path
from typing import Any

from unidiom.errors import UnidiomError, first_line
from unidiom.store.cache import Cache
from unidiom.store.digests import digest, file_stamp

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def short_name(name: str) -> str:
    """A model's name without its publisher, or its folder without the path."""
    return name.rstrip("/").rpartition("/")[2]


def is_missing_folder(name: str) -> bool:
    return name.startswith((".", "/", "~")) and not Path(name).expanduser().is_dir()


def model_folder(name: str) -> Path:
    """Download a model unless it is here. The revision first fetched is kept, so later runs work offline."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    if is_missing_folder(name):
        raise UnidiomError(f"cannot load the model {name}: there is no such folder")
    return _downloaded(name)


@cache
def _downloaded(name: str) -> Path:
    fetched = Cache("models")
    if (known := fetched.get(name)) and Path(known).is_dir():
        return Path(known)
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        for weights in ("*.safetensors", "*pytorch_model*.bin"):
            patterns = [*_SMALL_FILES, weights]
            folder = Path(snapshot_download(name, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES))
            if any(folder.glob(weights)):
                fetched.put(name, str(folder))
                return folder
    except (OSError, ValueError, RuntimeError) as error:
        raise UnidiomError(
            f"cannot load the model {name}: {first_line(error)}; give a Hugging Face name or a folder"
        ) from error
    raise UnidiomError(f"cannot load the model {name}: it has no PyTorch weights")


def model_label(name: str) -> str:
    """What is known of a model before it is downloaded: its name, and a folder's files."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        return name
    return digest([file_stamp(path) for path in sorted(folder.rglob("*")) if path.is_file()])


def model_identity(name: str) -> str:
    """Changes whenever the weights may have changed."""
    folder = model_folder(name)
    return model_label(name) if folder == Path(name).expanduser() else f"{name}@{folder.name}"


def model_config(name: str) -> dict[str, Any]:
    try:
        return json.loads((model_folder(name) / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise UnidiomError(f"cannot load the model {name}: it has no readable config.json") from error
