"""Refuse a definer that this machine cannot hold, before it is downloaded."""

from unidiom.errors import UnidiomError
from unidiom.lm.hub import model_config, weights_mb
from unidiom.lm.memory import memory_mb
from unidiom.lm.models import Models
from unidiom.lm.precision import runs_on_cpu
from unidiom.paraphrase.settings import Settings
from unidiom.text.languages import language_of

_BESIDE_THE_WEIGHTS_MB = 1000  # the libraries, and a batch's keys and values
_SMALLER = {"HuggingFaceTB/SmolLM2-1.7B-Instruct": "HuggingFaceTB/SmolLM2-360M-Instruct"}


def check_room(models: Models, settings: Settings) -> None:
    if not settings.has_definer or models.is_t5 or not runs_on_cpu(models.device):
        return
    config, size = model_config(settings.definer), weights_mb(settings.definer)
    if config.get("dtype", config.get("torch_dtype")) == "float32":
        size //= 2  # it is held in bfloat16
    needed, available = size + weights_mb(models.model) + _BESIDE_THE_WEIGHTS_MB, memory_mb()
    if needed > available:
        smaller = _SMALLER.get(language_of(settings.lang).definer, settings.definer)
        choice = "" if smaller == settings.definer else f"the smaller {smaller}, or to "
        raise UnidiomError(
            f"the definer {settings.definer} needs {needed / 1000:.1f} GB of memory, and there are "
            f"{available / 1000:.1f} GB; set the definer to {choice}'' for none"
        )
