"""The one place where the cache's keys are made: from the code, the models and the precision that ran."""

from collections.abc import Mapping
from typing import Any

from unidiom.lm.hub import model_identity
from unidiom.store.cache import Cache
from unidiom.store.digests import source_digest

_PLUMBING = ("unidiom.store", "unidiom.lm.caches", "unidiom.lm.hub", "unidiom.lm.precision")


def model_cache(kind: str, module: str, precisions: Mapping[str, str], *settings: Any) -> Cache:
    """Where to keep what `module` computes with some models, each given with its precision."""
    # A model's own answers are filed by its exact input, however text came to be read and split.
    without = (*_PLUMBING, "unidiom.text") if module.startswith("unidiom.lm.") else _PLUMBING
    models = [(model_identity(name), precision) for name, precision in precisions.items()]
    return Cache(kind, source_digest(module, without=without), models, *settings)
