"""Find idioms and other multiword expressions in text, and put them in plain words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from unidiom.errors import UnidiomError

if TYPE_CHECKING:
    from unidiom.find.finder import Finder
    from unidiom.paraphrase.paraphraser import Paraphraser
    from unidiom.rewrite.calls import check

    rewrite: Any

__all__ = ["Finder", "Paraphraser", "UnidiomError", "check", "rewrite"]

# Imported on first use, so that the command line starts at once.
_HOMES = {
    "Finder": "unidiom.find.finder",
    "Paraphraser": "unidiom.paraphrase.paraphraser",
    "check": "unidiom.rewrite.calls",
}


def __getattr__(name: str) -> Any:
    if name == "rewrite":  # a subpackage that can be called
        return import_module("unidiom.rewrite")
    if name not in _HOMES:
        raise AttributeError(f"module 'unidiom' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
