"""Sentence embeddings, from any sentence-transformers model."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from unidiom.errors import UnidiomError
from unidiom.lm.caches import model_cache
from unidiom.lm.hub import model_folder, model_identity
from unidiom.progress import track
from unidiom.store.digests import stable_hash
from unidiom.store.memo import Memo

_TEXTS_AT_ONCE = 1024


def load_sentence_model(name: str, device: str) -> Any:
    modules = model_folder(name) / "modules.json"
    # That file names the classes to import, so a stranger's could name any code on this machine.
    for module in json.loads(modules.read_bytes()) if modules.exists() else ():
        if not module["type"].startswith("sentence_transformers."):
            raise UnidiomError(f"the model {name} asks to run its own code ({module['type']}); use another")
    from sentence_transformers import SentenceTransformer

    from unidiom.lm.devices import choose_device
    from unidiom.lm.loading import loading, loses_capitals

    with loading(name):
        folder, chosen = str(model_folder(name)), str(choose_device(device))
        load = partial(SentenceTransformer, folder, device=chosen, trust_remote_code=False)
        model = load()
        is_cased = loses_capitals(name, getattr(model, "tokenizer", None))
        return load(processor_kwargs={"do_lower_case": False}) if is_cased else model


@lru_cache(maxsize=4)
def _for_inference(name: str, _identity: str, device: str, precision: str) -> Any:
    from unidiom.lm.kernels import narrow

    model = load_sentence_model(name, device).float().eval().requires_grad_(False)
    narrow(model, precision)
    return model


class SentenceEncoder:
    """Call it on texts for their float32 embeddings, of unit length unless `unit` is off."""

    def __init__(self, name: str, device: str = "auto", precision: str = "float32") -> None:
        self.name = name
        self.device = device
        self.precision = precision

    @cached_property
    def _model(self) -> Any:
        return _for_inference(self.name, model_identity(self.name), self.device, self.precision)

    def __call__(self, texts: Sequence[str], unit: bool = True) -> np.ndarray:
        from unidiom.lm.devices import within_memory

        distinct = {text: index for index, text in enumerate(dict.fromkeys(texts))}
        with within_memory():
            vectors = self._model.encode(
                list(distinct), batch_size=64, normalize_embeddings=unit, show_progress_bar=False
            )
        return vectors[[distinct[text] for text in texts]]

    def remembered(self, texts: Sequence[str], group: str) -> np.ndarray:
        """Raw embeddings through the cache, where they are filed under `group`."""
        cache = model_cache("embeddings", __name__, {self.name: self.precision})
        known = Memo(cache)

        def compute(new: list[str]) -> Iterator[np.ndarray]:
            for start in track(range(0, len(new), _TEXTS_AT_ONCE), "Embedding"):
                part, saved = new[start : start + _TEXTS_AT_ONCE], Memo(cache)
                for text, vector in zip(part, self(part, unit=False), strict=True):
                    saved.put(group, stable_hash(text), vector)
                    yield vector
                saved.release()  # so that a killed job resumes

        ordered = sorted(set(texts), key=lambda text: (len(text), text))
        vectors = known.through([(group, stable_hash(text)) for text in ordered], ordered, compute)
        by_text = dict(zip(ordered, vectors, strict=True))
        return np.array([by_text[text] for text in texts])
