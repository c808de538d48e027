"""Find a cell in a folder that the former key `kept` filled. A file's name is a digest of its settings."""

import gzip
import json
from pathlib import Path

from unidiom.experiments.cells import Condition, grid
from unidiom.experiments.config import Config
from unidiom.paraphrase.settings import METHOD_NAMES, Settings, published_epsilon
from unidiom.store.digests import digest

# The defaults of that release, which its names leave out.
_UNNAMED = (
    {"lang": "en", "method": "best", "clustering": "dbscan", "rerank": "attention", "engine": "fast"}
    | {"unit": "sentence", "min_words": 16, "max_words": 199, "max_word_length": 20, "pool": 2000}
    | {"max_sentences": 300, "min_sentences": 5, "window": 3, "candidates": 10, "hidden_words": 5}
    | {"min_edit_distance": 0.2}
)


def kept_file(config: Config, folder: Path, cell: Condition, of_similarities: bool) -> Path | None:
    runs = [{"method": cell["method"]}]
    if cell["method"] in METHOD_NAMES:
        seeded = grid(**{key: value for key, value in cell.items() if key in Settings.model_fields})
        radius = {"epsilon": cell.get("epsilon") or published_epsilon(cell["model"]) or 0.4}
        runs = [config.settings(**each).model_dump(exclude={"precision"}) | radius for each in seeded]
    elif cell["method"] == "few-shot" and config.fewshot:
        runs = [{**runs[0], **config.fewshot.model_dump(), "seed": config.seed}]
    named = [{key: v for key, v in run.items() if v and v != _UNNAMED.get(key)} for run in runs]
    limits = {key: v for key, v in config.task(**cell)["limits"].items() if v or not key.startswith("min_")}
    name = digest((named, limits, config.corpus.get(cell["lang"])))
    name = f"predictions-{name}.json.gz"
    if of_similarities:
        base, dataset, _ = config.encoder(cell["lang"], cell["encoder"])
        training = {"base": base, "epochs": config.finetune_epochs, "seed": config.seed}
        name = f"similarities-{digest((name, training if dataset else base))}.json.gz"
    for path in folder.joinpath(cell["benchmark"], cell["split"], cell["lang"]).glob(f"*/*/*/*/{name}"):
        signed = _UNNAMED | json.loads(gzip.decompress(path.read_bytes()))["signature"]
        if all(signed[key] == cell.get(key, signed[key]) for key in ("min_words", "min_edit_distance")):
            return path  # a name took 0 for the default, and only these two may be 0
    return None
