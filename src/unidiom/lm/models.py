"""The models that a run needs, each loaded on first use."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from unidiom.lm.hub import model_config, model_identity
from unidiom.progress import log
from unidiom.store.cache import Cache
from unidiom.store.memo import Memo
from unidiom.store.versions import STAGE_VERSIONS

if TYPE_CHECKING:
    from unidiom.lm.engine import Engine

ENGINES = ("exact", "fast")

_T5_TYPES = ("t5", "mt5")
_FAST_TYPES = ("bert", "distilbert", "roberta", "xlm-roberta")


def _fast_covers(config: dict[str, Any]) -> bool:
    return (
        config.get("model_type") in _FAST_TYPES
        and config.get("hidden_act", config.get("activation", "gelu")) == "gelu"
        and config.get("position_embedding_type", "absolute") == "absolute"
    )


class Models:
    """With `cached`, what the model computes is also kept on disk."""

    def __init__(self, model: str, engine: str, device: str = "auto", cached: bool = False) -> None:
        self.model = model
        self.device = device
        self.cached = cached
        self._asked_engine = engine

    @cached_property
    def engine_name(self) -> str:
        """The engine that really runs."""
        config = model_config(self.model)
        if self._asked_engine == "fast" and not _fast_covers(config):
            log.warning("the fast engine does not cover %s models; using exact", config.get("model_type"))
            return "exact"
        return self._asked_engine

    @cached_property
    def identity(self) -> tuple[str, str, int]:
        return model_identity(self.model), self.engine_name, STAGE_VERSIONS["passes"]

    @cached_property
    def engine(self) -> "Engine":
        memo = Memo(Cache("passes", self.identity) if self.cached else None)
        if model_config(self.model).get("model_type") in _T5_TYPES:
            from unidiom.lm.t5 import T5Engine

            return T5Engine(self.model, self.device, memo)
        from unidiom.lm.exact import ExactEngine
        from unidiom.lm.fast import FastEngine
        from unidiom.lm.flat import FlatEngine

        exact = FlatEngine if _fast_covers(model_config(self.model)) else ExactEngine
        return (FastEngine if self.engine_name == "fast" else exact)(self.model, self.device, memo)

    @cached_property
    def parameters(self) -> int:
        """Cached, so that a job with nothing left to compute never imports torch."""
        counts = Cache("parameters")
        if (count := counts.get(self.identity[0])) is None:
            from unidiom.lm.loading import count_parameters

            counts.put(self.identity[0], count := count_parameters(self.model))
        return count

    @property
    def passes(self) -> int:
        return self.engine.passes if "engine" in vars(self) else 0
