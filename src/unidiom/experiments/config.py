"""The workflow's settings. docs/workflow.md describes each key."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from unidiom.corpus.sampling import Collection
from unidiom.errors import UnidiomError, first_line, unknown
from unidiom.lm.hub import short_name
from unidiom.paraphrase.settings import PUBLISHED_EPSILON, Clustering, EngineName, Epsilon, Rerank, Settings
from unidiom.progress import log
from unidiom.text.reading import read_text
from unidiom.text.validation import validated

_PACKAGE = Path(__file__).parent.parent
# The Snakefile, configs and sample: inside a wheel, or at the root of a checkout.
SUITE = _PACKAGE / "suite" if (_PACKAGE / "suite").is_dir() else _PACKAGE.parent.parent
WORK = Path("results/work")  # shared by all runs

SEMEVAL = "semeval"
AXES = ("benchmark", "split", "cap", "only", "encoder", *Settings.model_fields)
_MODEL_KEYS = ("models", "compared_models", "generative_models", "sweeps", "merge")
_DATA_KEYS = {"datasets", "semeval", "public_corpus"}

Name = Annotated[
    str, BeforeValidator(lambda v: str(v) if type(v) is int else v), Field(pattern=r"^\w[\w.-]*$")
]
# YAML reads Norwegian's code as false.
Lang = Annotated[
    str, BeforeValidator(lambda v: "no" if v in (False, "false") else v), Field(pattern=r"^[\w-]+$")
]
Axis = Annotated[list[Any], BeforeValidator(lambda v: v if isinstance(v, list) else [v]), Field(min_length=1)]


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
    generators: Cap | None = None  # by default, as `comparison`
    curve: Cap = Cap()
    best: Cap = Cap()

    def named(self, name: str) -> Cap:
        return getattr(self, name, Cap()) or self.comparison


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


class JudgeFit(Section):
    """The encoder, the layer that is read, and how much of MAGPIE to fit on."""

    model: str
    layer: PositiveInt
    magpie_uses: PositiveInt | None = None
    uses_of_each: PositiveInt | None = None


class Rewriting(Section):
    judges: Annotated[dict[Lang, JudgeFit], Field(min_length=1)]
    judged_uses: PositiveInt | None = None
    magpie_uses: PositiveInt | None = None
    pie_pairs: PositiveInt | None = None
    encoder: str
    prompted_models: list[str] = []
    prompted_pairs: PositiveInt = 64


class ModelJobs(Section):
    """How model work is cut up, and what each piece asks for on its first attempt."""

    shards: PositiveInt = 1
    threads: PositiveInt = 4
    mem_mb: PositiveInt = 4000
    minutes: PositiveInt = 120


class Benchmark(Section):
    lang: Lang
    gold: str


class Download(Section):
    path: str
    at_source: str | None = None  # where that is not `path`
    sha256: str | None = None


class Dataset(Section):
    folder: str
    url: str
    files: dict[str, Download]


class SemevalLanguage(Section):
    splits: list[str]
    sts: str


class Config(Section):
    name: Name
    data: Literal["sample", "public"]
    mirror: str | None = None
    corpus: dict[Lang, Axis] = {}
    collection: Collection = Collection()
    languages: Annotated[list[Lang], Field(min_length=1)]
    models: dict[Lang, Annotated[list[str], Field(min_length=1)]]
    compared_models: list[str] = []
    generative_models: list[str] = []
    definers: Annotated[
        dict[Lang, list[str]], BeforeValidator(lambda v: {"en": v} if isinstance(v, list) else v)
    ] = {}
    fewshot: Fewshot | None = None
    encoders: dict[Lang, str]
    finetune_epochs: PositiveInt = 1
    engine: EngineName
    epsilon: dict[str, Epsilon] = {}
    build: dict[str, Any] = {}
    clustering: list[Clustering]
    rerank: list[Rerank]
    rerank_seeds: Annotated[list[NonNegativeInt], Field(min_length=1)] = [0, 1, 2]
    curve_sentences: list[PositiveInt] = []
    tune_epsilon: Annotated[list[Epsilon], Field(min_length=1)] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    sweeps: dict[Name, Annotated[dict[str, Axis], Field(min_length=1)]] = {}
    benchmarks: dict[Name, Benchmark] = {}
    corrections: dict[str, str] = {}
    kept: str | None = None
    tables: list[str] | None = None
    caps: Caps = Caps()
    asmr: Asmr = Asmr()
    parseme: str | None = None
    rewriting: Rewriting | None = None
    model_jobs: ModelJobs = ModelJobs()
    datasets: dict[str, Dataset]
    semeval: dict[Lang, SemevalLanguage]
    public_corpus: dict[Lang, str]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if SEMEVAL in self.benchmarks:
            raise ValueError(f"benchmarks: the name {SEMEVAL} is taken; choose another")
        own = [benchmark.lang for benchmark in self.benchmarks.values()]
        for lang in set(self.languages) - {*self.semeval, *own}:
            raise ValueError(
                f"languages: {unknown('value', lang, [*self.semeval, *own])} No benchmark has it"
            )
        for key, needed in (("models", self.languages + own), ("encoders", self.languages_with("test"))):
            for lang in set(needed) - set(getattr(self, key)):
                raise ValueError(f"{key} has no entry for {lang}; add one, or take {lang} out of the config")
        for name, axes in self.sweeps.items():
            for axis in set(axes) - set(AXES):
                raise ValueError(f"sweeps.{name}: {unknown('axis', axis, AXES)}")
        others = set(Settings.model_fields) - {"lang", "model", "method"}
        for key in set(self.build) - others:
            raise ValueError(f"build: {unknown('key', key, sorted(others))}")
        return self

    @property
    def seed(self) -> int:
        return self.collection.seed

    def languages_with(self, split: str) -> list[str]:
        """Those of `languages` that have this split of SemEval."""
        known = (lang for lang in dict.fromkeys(self.languages) if lang in self.semeval)
        return [lang for lang in known if split in self.semeval[lang].splits]

    def as_yaml(self) -> str:
        values, bundled = self.model_dump(mode="json"), load_config({})
        shown = {
            k: v for k, v in values.items() if k not in _DATA_KEYS or getattr(self, k) != getattr(bundled, k)
        }
        return yaml.safe_dump(shown, sort_keys=False, allow_unicode=True)


def here_or_bundled(name: str) -> Path:
    path = Path(name).expanduser()
    return SUITE / name if not path.exists() and (SUITE / name).exists() else path


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """YAML reads 2026-12-26 as a date, and no setting is one."""
    return json.loads(json.dumps(values, default=str))


def read_config(path: str | Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(read_text(path)) or {}
        if not isinstance(values, dict):
            raise UnidiomError(f"{path} must hold keys and values, as config/config.yaml does")
        return _plain(values)
    except (yaml.YAMLError, ValueError, TypeError) as error:
        where = f"{path}, line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else path
        raise UnidiomError(
            f"{where}: not valid YAML ({getattr(error, 'problem', first_line(error))})"
        ) from None


def load_config(values: Mapping[str, Any]) -> Config:
    """Lay values over the config that they extend. A key replaces the one below it, unless under `merge`."""
    layers, seen = [_plain(values)], set()
    while (parent := str(layers[0].pop("extends", "config.yaml"))) not in seen:
        seen.add(parent)
        bundled = SUITE / "config" / parent
        layers.insert(0, read_config(bundled if bundled.is_file() else parent))
    layered, dropped = read_config(SUITE / "config/datasets.yaml"), []
    for layer in layers:
        if not isinstance(changes := layer.get("merge", {}), dict):
            raise UnidiomError("config: merge must hold keys and values")
        replacing = {key: value for key, value in layer.items() if key != "merge"}
        dropped += [
            (key, inner, value)
            for key, new in replacing.items()
            if isinstance(new, dict) and isinstance(layered.get(key), dict)
            for inner, value in layered[key].items()
            if inner not in new and value
        ]
        layered = _merged({**layered, **replacing}, changes)
    config = validated(Config, layered, "config")
    # A radius may be inherited for a model that a later layer replaced.
    models = {*PUBLISHED_EPSILON, *_texts([layer.get(key) for layer in layers for key in _MODEL_KEYS])}
    models |= {*map(short_name, models), *(name.partition("@")[0] for name in models)}
    for name in set(config.epsilon) - models:
        raise UnidiomError(f"config: epsilon: {unknown('model', name, sorted(models))}")
    for key, inner, value in dropped:
        if inner not in layered[key] and inner not in set(config.semeval) - set(config.languages):
            log.warning(
                "config: %s replaces the one below, so %s: %s is dropped; to keep it, put %s under merge",
                *(key, inner, value, key),
            )
    return config


def _merged(below: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return below | {
        key: _merged(below[key], new) if isinstance(new, dict) and isinstance(below.get(key), dict) else new
        for key, new in changes.items()
    }


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
