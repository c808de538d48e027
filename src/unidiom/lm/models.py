"""The models that a run needs, each loaded on first use."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Protocol, Self

from unidiom.lm.caches import model_cache
from unidiom.lm.hub import model_config, model_identity
from unidiom.lm.precision import real_precision
from unidiom.progress import log
from unidiom.store.memo import Memo

if TYPE_CHECKING:
    from unidiom.lm.engine import Engine

ENGINES = ("exact", "fast")

_T5_TYPES = ("t5", "mt5")
_FAST_TYPES = ("bert", "distilbert", "roberta", "xlm-roberta", "albert", "modernbert")
# What the fast engine takes for granted, where a config has the key. The two GELUs differ by under 0.0005.
_FAST_ASSUMES = {
    **dict.fromkeys(("hidden_act", "activation", "hidden_activation"), ("gelu", "gelu_new")),
    "classifier_activation": ("gelu",),
    "position_embedding_type": ("absolute",),
    "num_hidden_groups": (1,),
    "inner_group_num": (1,),
    "local_attention": (128,),
}


def _fast_covers(config: dict[str, Any]) -> bool:
    return config.get("model_type") in _FAST_TYPES and all(
        config[key] in usual for key, usual in _FAST_ASSUMES.items() if key in config
    )


@lru_cache(maxsize=4)
def _loaded(model: str, _identity: str, engine: str, device: str, precision: str) -> "Engine":
    """A process that runs many settings loads their network once."""
    from unidiom.lm.exact import ExactEngine
    from unidiom.lm.fast import FastEngine
    from unidiom.lm.t5 import T5Engine

    kind = T5Engine if model_config(model).get("model_type") in _T5_TYPES else ExactEngine
    return (FastEngine if engine == "fast" else kind)(model, device, precision)


class Choices(Protocol):
    model: str
    engine: str
    precision: str


class Models:
    """With `cached`, what the model computes is also kept on disk."""

    def __init__(
        self, model: str, engine: str, device: str = "auto", cached: bool = False, precision: str = "auto"
    ) -> None:
        self.model = model
        self.device = device
        self.cached = cached
        self._asked_engine = engine
        self._asked_precision = precision

    @classmethod
    def of(cls, settings: Choices, device: str = "auto", cached: bool = False) -> Self:
        return cls(settings.model, settings.engine, device, cached, settings.precision)

    @cached_property
    def engine_name(self) -> str:
        """The engine that really runs."""
        config = model_config(self.model)
        if self._asked_engine == "fast" and not _fast_covers(config):
            log.warning("the fast engine does not cover %s models; using exact", config.get("model_type"))
            return "exact"
        return self._asked_engine

    @property
    def is_t5(self) -> bool:
        return model_config(self.model).get("model_type") in _T5_TYPES

    @cached_property
    def precision(self) -> str:
        """What the engine really computes in. The exact one leaves float32 only when told to."""
        is_exact = (self.engine_name, self._asked_precision) == ("exact", "auto")
        return "float32" if is_exact else self.definer_precision

    @cached_property
    def definer_precision(self) -> str:
        return real_precision(self._asked_precision, self.device)

    @cached_property
    def engine(self) -> "Engine":
        name, precision = self.engine_name, self.precision
        cache = model_cache("passes", __name__, {self.model: precision}, name) if self.cached else None
        return _loaded(self.model, model_identity(self.model), name, self.device, precision).using(
            Memo(cache)
        )

    @cached_property
    def parameters(self) -> int:
        """Cached, so that a job with nothing left to compute never imports torch."""
        counts = model_cache("parameters", "unidiom.lm.loading", {self.model: "any"})
        if (count := counts.get("count")) is None:
            from unidiom.lm.loading import count_parameters

            counts.put("count", count := count_parameters(self.model))
        return count

    @property
    def passes(self) -> int:
        return self.engine.passes if "engine" in vars(self) else 0
