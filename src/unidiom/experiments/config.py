"""The workflow's settings. docs/workflow.md describes each key."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from unidiom.corpus.settings import Collection
from unidiom.errors import UnidiomError, unknown
from unidiom.evaluate.matching import CONTROLS, COVERAGE
from unidiom.lm.hub import short_name
from unidiom.paraphrase.migration import current_parts
from unidiom.paraphrase.settings import (
    METHOD_NAMES,
    UNTUNED_EPSILON,
    Clustering,
    EngineName,
    Epsilon,
    Rerank,
    Settings,
    published_epsilon,
)

_PACKAGE = Path(__file__).parent.parent
# The Snakefile, configs and sample: inside a wheel, or at the root of a checkout.
SUITE = _PACKAGE / "suite" if (_PACKAGE / "suite").is_dir() else _PACKAGE.parent.parent

SEMEVAL = "semeval"
FINETUNE = "finetune"
_TASK_AXES = ("benchmark", "split", "lang", "cap", "only")
_SYSTEM_AXES = ("encoder", "top", "predictions", *Settings.model_fields.keys() - {"lang"})
_VALUES = {"only": ["all", "new", "unseen", *COVERAGE], "top": ["1", "3"], "versus.top": ["1", "3"]}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


Name = Annotated[
    str, BeforeValidator(lambda v: str(v) if type(v) is int else v), Field(pattern=r"^\w[\w.-]*$")
]
# YAML reads Norwegian's code as false.
Lang = Annotated[
    str, BeforeValidator(lambda v: "no" if v in (False, "false") else v), Field(pattern=r"^[\w-]+$")
]
Axis = Annotated[list[Any], BeforeValidator(_listed), Field(min_length=1)]


def _flat(axes: Any) -> Any:
    """`versus: {method: paper}` becomes the axis `versus.method`."""
    if not isinstance(axes, dict):
        return axes
    axes = axes | {f"versus.{key}": v for key, v in dict(axes.get("versus") or {}).items()}
    if "lang" in axes:
        axes["lang"] = [str(each or "no") for each in _listed(axes["lang"])]
    if "without" in axes:
        axes["without"] = [" ".join(current_parts(each or "")) for each in _listed(axes["without"])]
    return {axis: values for axis, values in axes.items() if axis != "versus"}


Axes = Annotated[dict[str, Axis], BeforeValidator(_flat), Field(min_length=1)]


class Section(BaseModel):
    model_config = {"extra": "forbid", "frozen": True}


class Cap(Section):
    """How much of a split to use: a seeded choice of expression types, and of pairs among theirs."""

    expressions: PositiveInt | None = None
    pairs: PositiveInt | None = None
    min_sentences: NonNegativeInt = 0  # that the corpus has for a form
    min_pairs: NonNegativeInt = 0  # that the split has for it

    def __str__(self) -> str:
        limits = (re.sub(r"(\d+) min_", r"forms with \1+ ", f"{n} {name}") for name, n in self if n)
        return " and ".join(limits) or "none"


class Caps(Section):
    headline: Cap = Cap()
    ablation: Cap = Cap()
    comparison: Cap = Cap()
    generators: Cap | None = None  # by default, as `comparison`
    curve: Cap = Cap()
    best: Cap = Cap()
    covered: Cap | None = None  # asks for table-exact

    def named(self, name: str) -> Cap:
        return getattr(self, name, Cap()) or self.comparison

    def first_alike(self, name: str, among: Sequence[str] = ("ablation", "none")) -> str:
        """Caps that are equal share a name, and so their cells."""
        if name not in (names := [*among, "none", *type(self).model_fields]):
            raise UnidiomError(unknown("cap", name, names))
        return next(each for each in names if self.named(each) == self.named(name))


class Fewshot(Section):
    model: str
    endpoint: Annotated[str, Field(pattern=r"^https?://[^@\s]+$")] | None = None
    key_variable: str = "OPENAI_API_KEY"
    timeout: Annotated[float, Field(gt=0)] = 60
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


class Encoder(NamedTuple):
    model: str
    dataset: str  # to fine-tune it on, if any
    label: str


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
    best: dict[Lang, dict[str, Any]] = {}
    clustering: list[Clustering]
    rerank: list[Rerank]
    rerank_seeds: Annotated[list[NonNegativeInt], Field(min_length=1)] = [0, 1, 2]
    curve_sentences: list[PositiveInt] = []
    tune_epsilon: Annotated[list[Epsilon], Field(min_length=1)] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    sweeps: dict[Name, Axes] = {}
    comparisons: dict[Name, Axes] = {}
    benchmarks: dict[Name, Benchmark] = {}
    corrections: dict[str, str] = {}
    predictions: dict[Name, str] = {}
    rescore_only: bool = False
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
        splits = [(name, *each) for name in (SEMEVAL, *self.benchmarks) for each in self.splits(name).items()]
        files = [f"{name}/{split}*/{lang}.[ct]sv*" for name, lang, each in splits for split in each]
        for name, folder in self.predictions.items():
            if name in (*METHOD_NAMES, *CONTROLS, "few-shot"):
                raise ValueError(f"predictions: the name {name} is taken; choose another")
            if not any(any(here_or_bundled(folder).glob(each)) for each in (*files, "**/predictions*.json*")):
                raise ValueError(f"predictions.{name}: {folder} must hold <benchmark>/<split>/<lang>.csv")
        for key, more in {"sweeps": [], "comparisons": [f"versus.{axis}" for axis in _SYSTEM_AXES]}.items():
            for name, axes in getattr(self, key).items():
                for axis in axes.keys() - (known := [*_TASK_AXES, *_SYSTEM_AXES, *more]):
                    raise ValueError(f"{key}.{name}: {unknown('axis', axis, known)}")
                for axis in axes.keys() & _VALUES:
                    for value in {*map(str, axes[axis])} - {*_VALUES[axis]}:
                        raise ValueError(f"{key}.{name}: {axis}: {unknown('value', value, _VALUES[axis])}")
                if more and not axes.keys() & more:
                    raise ValueError(f"{key}.{name}: add versus, with what the other row has in its place")
        others = set(Settings.model_fields) - {"lang", "model", "method"}
        for key in set(self.build) - others:
            raise ValueError(f"build: {unknown('key', key, sorted(others))}")
        for lang in self.languages:
            self.settings(lang)
        for lang, changes in self.best.items():
            for key in set(changes) - others - {"model"}:
                raise ValueError(f"best.{lang}: {unknown('key', key, sorted({*others, 'model'}))}")
            self.settings(lang, "best")
        return self

    @property
    def seed(self) -> int:
        return self.collection.seed

    def languages_with(self, split: str) -> list[str]:
        """Those of `languages` that have this split of SemEval."""
        known = (lang for lang in dict.fromkeys(self.languages) if lang in self.semeval)
        return [lang for lang in known if split in self.semeval[lang].splits]

    def splits(self, benchmark: str) -> dict[str, list[str]]:
        """By language. The first is the default."""
        if benchmark == SEMEVAL:
            return {lang: own.splits for lang, own in self.semeval.items()}
        if benchmark not in self.benchmarks:
            raise UnidiomError(unknown("benchmark", benchmark, [SEMEVAL, *self.benchmarks]))
        return {self.benchmarks[benchmark].lang: ["test"]}

    def settings(self, lang: str, method: str = "paper", model: str = "", **changes: Any) -> Settings:
        """By default the paper's method, with the language's first model."""
        if lang not in self.models:
            raise UnidiomError(f"models has no entry for {lang}; add one")
        own = self.best.get(lang, {}) if method == "best" else {}
        model = str(model or own.get("model") or self.models[lang][0])
        radii = map(self.epsilon.get, (model, model.partition("@")[0], short_name(model)))
        values = {
            **self.collection.model_dump(),
            "definer": next(iter(self.definers.get(lang, ())), "") if method == "best" else "",
            "engine": "exact" if model in self.generative_models else self.engine,
            # Not the library's default, which tuning may move: a stored config must keep its meaning.
            "epsilon": next(filter(None, radii), published_epsilon(model) or UNTUNED_EPSILON),
            **self.build,
            **own,
            **changes,
        }
        values["without"] = current_parts(values.get("without", ()))
        return Settings.of(**values | {"lang": lang, "method": method, "model": model})

    def task(self, benchmark: str, split: str, lang: str, cap: str, **_: Any) -> dict[str, Any]:
        limits = dict(own := self.caps.named(cap), seed=0 if own == Cap() else self.seed)
        return {"benchmark": benchmark, "split": split, "lang": lang, "cap": str(own), "limits": limits}

    def encoder(self, lang: str, name: str) -> Encoder:
        word, _, base = name.partition(" ")
        if word != FINETUNE:
            return Encoder(name, "", self.labels[name])
        base, dataset = base.strip() or self.models[lang][0], self.semeval[lang].sts
        return Encoder(base, dataset, f"{self.labels[base]}+{dataset}")

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each model's last name, with as much of its path as tells it from the config's other models."""
        lists = [*self.models.values(), *self.definers.values(), self.compared_models, self.generative_models]
        lists += [[*self.encoders.values(), getattr(self.fewshot, "model", "")]]
        lists += [[own.get("model", ""), own.get("definer", "")] for own in (self.build, *self.best.values())]
        for axes in (*self.sweeps.values(), *self.comparisons.values()):
            lists += [own for axis, own in axes.items() if axis.endswith(("model", "definer", "encoder"))]
        names = {str(name).removeprefix(f"{FINETUNE} ") for own in lists for name in own if name}
        labels = {name: _label(name, names - {name}) for name in names}
        return labels | {f"{FINETUNE} {name}": f"{FINETUNE} {label}" for name, label in labels.items()}


def _label(model: str, others: set[str]) -> str:
    if short_name(model) not in map(short_name, others):
        return short_name(model)
    parts, paths = model.rstrip("/").split("/"), [f"/{other}".rstrip("/") for other in others]
    endings = ("/".join(parts[start:]) for start in reversed(range(len(parts))))
    return next((end for end in endings if not any(path.endswith(f"/{end}") for path in paths)), model)


def here_or_bundled(name: str) -> Path:
    path = Path(name).expanduser()
    return SUITE / name if not path.exists() and (SUITE / name).exists() else path
