"""Everything that decides what a lexicon holds."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from unidiom.corpus.sampling import Collection
from unidiom.lm.models import ENGINES
from unidiom.paraphrase.best.parts import DEFINER, PARTS
from unidiom.paraphrase.clustering import checked_clustering
from unidiom.paraphrase.reranking import RERANKERS
from unidiom.text.validation import one_of, validated

ENGLISH_MODEL = "google-bert/bert-base-uncased"
MULTILINGUAL_MODEL = "google-bert/bert-base-multilingual-cased"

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
_OTHER_EPSILON = 0.4

Clustering = Annotated[str, AfterValidator(checked_clustering)]
Rerank = Annotated[str, AfterValidator(lambda name: one_of(name, RERANKERS))]
EngineName = Annotated[str, AfterValidator(lambda name: one_of(name, ENGINES))]
PartName = Annotated[str, AfterValidator(lambda name: one_of(name, PARTS))]
Epsilon = Annotated[float, Field(gt=0, le=2)]


def published_epsilon(model: str) -> float | None:
    return PUBLISHED_EPSILON.get(model.rstrip("/").rpartition("/")[2])


class Settings(Collection):
    lang: str = "en"
    model: str
    method: str = "best"
    clustering: Clustering = "dbscan"
    epsilon: Epsilon
    rerank: Rerank = "attention"
    rerank_seed: int = 0
    engine: EngineName = "fast"
    without: tuple[PartName, ...] = ()  # parts of `best` to leave out
    definer: str  # a causal model that `best` asks for English definitions, or "" for none

    @classmethod
    def of(cls, **values: Any) -> Self:
        """Settings from keyword arguments, where None means the default."""
        return validated(cls, {key: value for key, value in values.items() if value is not None}, "settings")

    @model_validator(mode="before")
    @classmethod
    def _fill_in_models(cls, values: dict[str, Any]) -> dict[str, Any]:
        lang = str(values.get("lang", "en")).lower()
        model = str(values.get("model") or (ENGLISH_MODEL if lang == "en" else MULTILINGUAL_MODEL))
        defaults = {
            "epsilon": published_epsilon(model) or _OTHER_EPSILON,
            "definer": DEFINER if (lang, values.get("method", "best")) == ("en", "best") else "",
        }
        return {**defaults, **values, "lang": lang, "model": model}

    @field_validator("method")
    @classmethod
    def _known_method(cls, name: str) -> str:
        from unidiom.paraphrase.methods import METHODS  # the methods themselves take Settings

        return one_of(name, METHODS)

    @model_validator(mode="after")
    def _parts_belong_to_best(self) -> Self:
        if self.without and self.method != "best":
            raise ValueError(f"`without` names parts of the method best; remove it for {self.method}")
        return self

    @model_validator(mode="after")
    def _definer_speaks_english(self) -> Self:
        if self.definer and self.lang != "en":
            raise ValueError(f"a definer is asked in English only; remove it for {self.lang}")
        return self

    @property
    def has_definer(self) -> bool:
        return bool(self.definer) and self.method == "best" and "definitions" not in self.without

    def model_settings(self) -> dict[str, Any]:
        """The settings that still matter once the sample is drawn."""
        return self.model_dump(exclude={*Collection.model_fields, "model", "definer", "engine"} - {"seed"})

    def describe(self) -> str:
        shown = (
            "lang",
            "model",
            "method",
            "clustering",
            "epsilon",
            "rerank",
            "engine",
            "max_sentences",
            "seed",
        )
        return " ".join(f"{name}={getattr(self, name)}" for name in (*shown, *["definer"] * self.has_definer))
