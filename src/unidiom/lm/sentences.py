"""Sentence embeddings, from any sentence-transformers model."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from unidiom.errors import UnidiomError
from unidiom.lm.hub import model_folder, model_identity
from unidiom.progress import track
from unidiom.store.cache import Cache
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo
from unidiom.store.versions import STAGE_VERSIONS

_TEXTS_AT_ONCE = 1024


def load_sentence_model(name: str, device: str) -> Any:
    modules = model_folder(name) / "modules.json"
    # That file names the classes to import, so a stranger's could name any code on this machine.
    for module in json.loads(modules.read_bytes()) if modules.exists() else ():
        if not module["type"].startswith("sentence_transformers."):
            raise UnidiomError(f"the model {name} asks to run its own code ({module['type']}); use another")
    from sentence_transformers import SentenceTransformer

    from unidiom.lm.loading import choose_device, loading

    with loading(name):
        folder = str(model_folder(name))
        return SentenceTransformer(folder, device=str(choose_device(device)), trust_remote_code=False)


class SentenceEncoder:
    """Call it on texts for their embeddings, of unit length unless `unit` is off."""

    def __init__(self, name: str, device: str = "auto") -> None:
        self.name = name
        self.device = device

    @cached_property
    def _model(self) -> Any:
        from unidiom.lm.kernels import accelerate

        model = load_sentence_model(self.name, self.device).float().eval().requires_grad_(False)
        accelerate(model)
        return model

    def __call__(self, texts: Sequence[str], unit: bool = True) -> np.ndarray:
        distinct = {text: index for index, text in enumerate(dict.fromkeys(texts))}
        vectors = self._model.encode(
            list(distinct), batch_size=64, normalize_embeddings=unit, show_progress_bar=False
        )
        return vectors[[distinct[text] for text in texts]]

    def remembered(self, texts: Sequence[str], group: str) -> np.ndarray:
        """Raw embeddings through the cache, where they are filed under `group`."""
        memo = Memo(Cache("embeddings", model_identity(self.name), STAGE_VERSIONS["passes"]))
        new = sorted({text for text in texts if memo.get(group, stable_hash(text)) is None})
        new.sort(key=len)
        for start in track(range(0, len(new), _TEXTS_AT_ONCE), "Embedding"):
            part = new[start : start + _TEXTS_AT_ONCE]
            for text, vector in zip(part, self(part, unit=False), strict=True):
                memo.put(group, stable_hash(text), vector)
            memo.release()  # so that a killed job resumes
        return np.array([memo.get(group, stable_hash(text)) for text in texts])
