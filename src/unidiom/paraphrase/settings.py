"""Everything that decides what a lexicon holds."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, model_validator

from unidiom.corpus.settings import Collection
from unidiom.lm.hub import short_name
from unidiom.lm.models import ENGINES
from unidiom.lm.precision import PRECISIONS
from unidiom.paraphrase.clustering import checked_clustering, ignores_epsilon
from unidiom.paraphrase.parts import PARTS
from unidiom.paraphrase.reranking import RERANKERS
from unidiom.text.languages import language_of
from unidiom.text.validation import one_of, validated

METHOD_NAMES = ("best", "paper")

# DBSCAN's radius for each model, from Table 9 of Wada et al.
PUBLISHED_EPSILON = {
    "bert-base-uncased": 0.4,
    "bert-large-uncased-whole-word-masking": 0.5,
    "spanbert-large-cased": 0.3,
    "albert-large-v2": 0.3,
    "t5-v1_1-base": 0.4,
    "t5-v1_1-large": 0.4,
    "bert-base-portuguese-cased": 0.3,
    "bert-large-portuguese-cased": 0.3,
    "bertinho-gl-base-cased": 0.3,
}
_TUNED_EPSILON = {"xlm-roberta-base": 0.3}  # on dev, as they did; see docs/results.md
UNTUNED_EPSILON = 0.4

Clustering = Annotated[str, AfterValidator(checked_clustering)]
Rerank = Annotated[str, AfterValidator(lambda name: one_of(name, RERANKERS))]
EngineName = Annotated[str, AfterValidator(lambda name: one_of(name, ENGINES))]
MethodName = Annotated[str, AfterValidator(lambda name: one_of(name, METHOD_NAMES))]
Precision = Annotated[str, AfterValidator(lambda name: one_of(name, PRECISIONS))]
PartName = Annotated[str, AfterValidator(lambda name: one_of(name, PARTS))]
Parts = Annotated[tuple[PartName, ...], BeforeValidator(lambda v: v.split() if isinstance(v, str) else v)]
Epsilon = Annotated[float, Field(gt=0, le=2)]


def published_epsilon(model: str) -> float | None:
    return PUBLISHED_EPSILON.get(short_name(model))


class Settings(Collection):
    lang: str = "en"
    model: str
    method: MethodName = "best"
    clustering: Clustering = "dbscan"
    epsilon: Epsilon
    rerank: Rerank = "attention"
    rerank_seed: int = 0
    engine: EngineName = "fast"
    without: Parts = ()  # parts of `best` to leave out
    definer: str  # a causal model that `best` asks for definitions, or "" for none
    precision: Precision = "auto"
    candidates: PositiveInt = 10  # of each length
    hidden_words: PositiveInt = 5
    min_edit_distance: Annotated[float, Field(ge=0, lt=1)] = 0.2  # a candidate no further away is a copy
    min_to_cluster: NonNegativeInt = 0  # contexts of a form
    min_to_rerank: NonNegativeInt = 0  # contexts of a cluster
    drop_literal: bool = False  # contexts that the judge of `rewrite` takes literally
    use_singular: bool = False  # for a plural that the corpus lacks

    @classmethod
    def of(cls, **values: Any) -> Self:
        """Settings from keyword arguments, where None means the default."""
        return validated(cls, {key: value for key, value in values.items() if value is not None}, "settings")

    @model_validator(mode="before")
    @classmethod
    def _fill_in_models(cls, values: dict[str, Any]) -> dict[str, Any]:
        language = language_of(str(values.get("lang", "en")))
        is_best = values.get("method", "best") == "best"
        model = str(values.get("model") or (not is_best and language.papers_model) or language.masked_model)
        defaults = {
            "epsilon": published_epsilon(model) or _TUNED_EPSILON.get(short_name(model), UNTUNED_EPSILON),
            "definer": language.definer if is_best else "",
        }
        return {**defaults, **values, "lang": language.code, "model": model}

    @model_validator(mode="after")
    def _parts_belong_to_best(self) -> Self:
        if self.without and self.method != "best":
            raise ValueError(f"`without` names parts of the method best; remove it for {self.method}")
        if "ranking" in self.without and not self.has_definer:
            raise ValueError("without `ranking` only the definer answers, and there is none")
        return self

    @model_validator(mode="after")
    def _definer_speaks_the_language(self) -> Self:
        if self.definer and not language_of(self.lang).prompt:
            raise ValueError(f"there is no prompt for a definer in {self.lang}; remove the definer")
        return self

    @property
    def has_definer(self) -> bool:
        return bool(self.definer) and self.method == "best" and "definitions" not in self.without

    @property
    def idle(self) -> dict[str, str]:
        """The settings that the others leave without effect, each with the setting that does so."""
        reranking = ("rerank_seed", "hidden_words", "min_to_rerank")
        if self.method == "best":
            idle = dict.fromkeys(("rerank", "candidates", "use_singular", *reranking), "method")
        else:
            idle = {
                "definer": "method",
                **dict.fromkeys(reranking if self.rerank == "none" else (), "rerank"),
            }
        return {**idle, "epsilon": "clustering"} if ignores_epsilon(self.clustering) else idle

    def model_settings(self) -> dict[str, Any]:
        """The settings that still matter once the sample is drawn and the models are chosen."""
        settled = {*Collection.model_fields, "model", "definer", "engine", "precision", "use_singular"}
        return self.model_dump(exclude={*settled, *self.idle} - {"seed"})

    def describe(self) -> str:
        shown = {"lang", "model", "method", "clustering", "epsilon", "rerank", "engine", "definer"}
        values = self.model_dump(include={*shown, "max_sentences", "seed"}, exclude=set(self.idle))
        return " ".join(f"{name}={value}" for name, value in values.items() if value != "")
