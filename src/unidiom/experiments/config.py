"""The workflow's settings. docs/workflow.md describes each key."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from unidiom.corpus.sampling import Collection
from unidiom.errors import UnidiomError, first_line
from unidiom.paraphrase.settings import Clustering, EngineName, Epsilon, Rerank
from unidiom.text.reading import read_text
from unidiom.text.validation import validated

_PACKAGE = Path(__file__).parent.parent
# The Snakefile, configs and sample: inside a wheel, or at the root of a checkout.
SUITE = _PACKAGE / "suite" if (_PACKAGE / "suite").is_dir() else _PACKAGE.parent.parent

FINETUNE = "finetune"

Language = Literal["en", "pt", "gl"]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Cap(Section):
    """How much of a split to use: a seeded choice of expression types, and of pairs among theirs."""

    expressions: PositiveInt | None = None
    pairs: PositiveInt | None = None


class Caps(Section):
    headline: Cap = Cap()
    ablation: Cap = Cap()
    comparison: Cap = Cap()
    curve: Cap = Cap()
    best: Cap = Cap()


class Fewshot(Section):
    model: str
    endpoint: Annotated[str, Field(pattern=r"^https?://[^@\s]+$")] | None = None
    key_variable: str = "OPENAI_API_KEY"
    timeout: PositiveFloat = 60
    max_tokens: PositiveInt = 2048


class Asmr(Section):
    """PARSEME's languages, each named with its release, and the model of the semantic layer, if any."""

    languages: list[Annotated[str, Field(pattern=r"^\d+\.\d+/[A-Za-z]+$")]] = []
    encoder: str | None = None


class ModelJobs(Section):
    """How model work is cut up, and what each piece asks for on its first attempt."""

    shards: PositiveInt = 1
    threads: PositiveInt = 4
    mem_mb: PositiveInt = 4000
    minutes: PositiveInt = 120


class Config(Section):
    name: Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
    data: Literal["sample", "public"]
    mirror: str | None = None
    corpus: dict[Language, list[str] | str] = {}
    collection: Collection = Collection()
    languages: Annotated[list[Language], Field(min_length=1)]
    models: dict[Language, Annotated[list[str], Field(min_length=1)]]
    compared_models: list[str] = []
    generative_models: list[str] = []
    definers: list[str] = []
    fewshot: Fewshot | None = None
    encoders: dict[Language, str]
    finetune_epochs: PositiveInt = 1
    engine: EngineName
    epsilon: dict[str, Epsilon] = {}
    clustering: list[Clustering]
    rerank: list[Rerank]
    rerank_seeds: Annotated[list[NonNegativeInt], Field(min_length=1)] = [0, 1, 2]
    curve_sentences: list[PositiveInt] = []
    tune_epsilon: Annotated[list[Epsilon], Field(min_length=1)] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    tables: list[str] | None = None
    caps: Caps = Caps()
    asmr: Asmr = Asmr()
    parseme: str | None = None
    model_jobs: ModelJobs = ModelJobs()

    @model_validator(mode="after")
    def _covers_languages(self) -> Self:
        for key in ("models", "encoders"):
            for lang in set(self.languages) - set(getattr(self, key)):
                raise ValueError(f"{key} has no entry for {lang}; add one, or take {lang} out of languages")
        return self

    @property
    def seed(self) -> int:
        return self.collection.seed

    def as_yaml(self) -> str:
        return yaml.safe_dump(self.model_dump(mode="json"), sort_keys=False, allow_unicode=True)


def read_config(path: str | Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(read_text(path)) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise UnidiomError(
            f"{where}: not valid YAML ({getattr(error, 'problem', first_line(error))})"
        ) from None
    if not isinstance(values, dict):
        raise UnidiomError(f"{path} must hold keys and values, as config/config.yaml does")
    return values


def load_config(values: Mapping[str, Any]) -> Config:
    """Lay values over the config that they extend. A top-level key replaces the one below it, whole."""
    layered, seen = dict(values), set()
    while (parent := str(layered.pop("extends", "config.yaml"))) not in seen:
        seen.add(parent)
        bundled = SUITE / "config" / parent
        layered = {**read_config(bundled if bundled.is_file() else parent), **layered}
    return validated(Config, layered, "config")
