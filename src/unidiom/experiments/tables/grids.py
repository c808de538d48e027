"""The conditions behind the tables that take more than one grid."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from unidiom.errors import UnidiomError
from unidiom.evaluate.matching import COVERAGE
from unidiom.experiments.cells import STS_CONTROLS, Condition, cells_of, grid, rival, written
from unidiom.experiments.config import SEMEVAL, Config
from unidiom.lm.hub import is_missing_folder
from unidiom.paraphrase.parts import active_parts
from unidiom.paraphrase.settings import Settings


def pooled(languages: Sequence[str]) -> list[str]:
    return ["+".join(languages)] if languages else []


def sts(lang: list[str], split: str = "test", cap: str = "ablation", **system: Any) -> list[Condition]:
    shared = {"lang": list(dict.fromkeys(lang)), "split": split, "cap": cap, "top": 3}
    return grid(**shared, method=STS_CONTROLS) + grid(**shared | system)


def reranked(config: Config, models: Sequence[str]) -> list[Condition]:
    """Each model with its usual reranking. SpanBERT and T5 were trained to recover spans."""
    spans = [name for name in models if "spanbert" in name.lower() or name in config.generative_models]
    return [{"model": name, "rerank": "span" if name in spans else "attention"} for name in models]


def _each_model(config: Config, split: str) -> Iterator[Condition]:
    for lang in config.languages_with(split):
        others = [*config.compared_models, *config.generative_models] if lang == "en" else []
        yield from (each | {"lang": lang} for each in reranked(config, [*config.models[lang], *others]))


def radii(config: Config) -> dict[str, float]:
    return {
        config.labels[each["model"]]: config.settings(**each).epsilon for each in _each_model(config, "test")
    }


def radii_on_dev(config: Config) -> Iterator[Condition]:
    for each in _each_model(config, "dev"):
        yield from grid(**each, split="dev", top=3, epsilon=sorted(set(config.tune_epsilon)))


def by_model(config: Config) -> Iterator[Condition]:
    """P@k on train and STS on test. Each cap has the first model and the controls, on its own pairs."""
    masked = reranked(config, [*config.models["en"][1:], *config.compared_models])
    slow = grid(model=config.generative_models, rerank=["none", "span"])
    slow += [{"method": "few-shot"}] if config.fewshot else []
    capped: dict[str, list[Condition]] = {"headline": []}
    for cap, systems in {"comparison": masked, "generators": slow}.items():
        capped.setdefault(config.caps.first_alike(cap, ("headline", "comparison", cap)), []).extend(systems)
    for cap, systems in capped.items():
        train, test = {"lang": "en", "cap": cap}, {"lang": "en", "cap": cap, "split": "test", "top": 3}
        yield from [train | {"method": "head word"}, *grid(**test, method=STS_CONTROLS)]
        yield from (task | system for system in ({}, *systems) for task in (train, test))
        yield from [train | {"rerank": "none"}] if cap == "headline" else []


def by_reranking(config: Config) -> Iterator[Condition]:
    yield from grid(method="head word", lang=(languages := config.languages_with("train")))
    for lang in languages:
        yield from grid(lang=lang, model=config.models[lang], rerank=config.rerank)
    for cap, models in {"comparison": config.compared_models, "generators": config.generative_models}.items():
        shared = {"lang": "en", "cap": config.caps.first_alike(cap, ("ablation", "comparison", cap))}
        for system in reranked(config, models if "en" in languages else []):
            yield from grid(**shared, model=system["model"], rerank=["none", system["rerank"]])


def best_beside_paper(config: Config) -> Iterator[Condition]:
    for lang in config.languages_with("test"):
        shared = {"lang": lang, "cap": "headline" if lang == "en" else "ablation"}
        parts = {"lang": lang, "cap": "best" if lang == "en" else "ablation", "method": "best"}
        definers = config.definers.get(lang, [])
        yield from grid(**shared, method="head word") + sts([lang], cap=shared["cap"], method=[])
        yield from grid(**shared, method=["paper", "best"])
        yield from grid(**shared, method=["paper", "best"], split="test", top=3)
        yield from grid(**shared, only=["new", "unseen"] if lang == "en" else [], method=["paper", "best"])
        yield from grid(**parts, without=["", *active_parts(lang, bool(definers))])
        yield from grid(**parts, definer=definers[1:])


def best_with_other_models(config: Config, lang: str) -> list[dict[str, Any]]:
    """Its settings with each masked LM and definer that it does not take."""
    masked = {*config.models[lang], *(config.compared_models if lang == "en" else [])}
    masked -= {config.settings(lang, "best").model, *filter(is_missing_folder, masked)}
    others = grid(model=sorted(masked)) + grid(definer=config.definers[lang][1:])
    return [config.settings(lang, "best", **each).model_dump() for each in others]


def by_coverage(config: Config) -> Iterator[Condition]:
    """Of cells that other tables make too."""
    systems = [{"method": "head word"}, {"rerank": "none"}, {"method": "paper"}, {"method": "best"}]
    for lang in config.languages_with("test"):
        shared = {"lang": lang, "cap": "headline" if lang == "en" else "ablation", "only": [*COVERAGE]}
        yield from (each for system in systems for each in grid(**shared, **system))


def as_published() -> Iterator[Condition]:
    """The paper's engine and sample size, beside the config's, on forms that the corpus covers well."""
    shared = {"lang": "en", "cap": "covered"}
    yield shared | {"method": "head word"}
    for budget in ({"engine": "exact", "max_sentences": 300}, {}):
        yield from grid(**shared, **budget, clustering=["none", "dbscan"], rerank=["none", "attention"])


def claims(config: Config) -> Iterator[Condition]:
    train = {"lang": pooled(config.languages_with("train")), "measures": "P@1 P@5"}
    test = {"lang": pooled(config.languages_with("test")), "split": "test", "top": 3, "measures": "All"}
    headline = test | {"cap": "headline"}
    for claim, shared, axis, value in (
        ("DBSCAN beats no clustering", train, "clustering", "none"),
        ("Attention reranking beats random", test, "rerank", "random"),
        ("Attention reranking beats none", test, "rerank", "none"),
        ("ave3 beats top-1", headline, "top", 1),
        ("Paraphrasing beats deleting", headline | {"measures": "MWE"}, "method", "deleted"),
    ):
        if value in getattr(config, axis, [value]):
            yield from grid(**shared | {"claim": claim, f"versus.{axis}": value})


def benchmark(config: Config, name: str) -> list[Condition]:
    shared = {"benchmark": name, "lang": (lang := config.benchmarks[name].lang), "cap": "none"}
    return grid(**shared, method="head word") + grid(
        **shared, model=config.models[lang], method=["paper", "best"]
    )


def sweep(config: Config, axes: Mapping[str, list[Any]]) -> list[Condition]:
    """Without `lang`, each language that has the split. A split with STS gold is also scored on that."""
    conditions, idle = [], axes.keys() & Settings.model_fields.keys()
    for each in grid(**axes):
        benchmark, split = each.get("benchmark", SEMEVAL), str(each.get("split", ""))
        languages = config.languages_with(split.partition("+")[0]) or config.languages
        default = {"lang": languages if benchmark == SEMEVAL else list(config.splits(benchmark)), "top": [0]}
        if benchmark == SEMEVAL and split in ("dev", "test") and "only" not in each:
            is_sts_alone = any(
                key.endswith(("encoder", "top")) or v in STS_CONTROLS for key, v in each.items()
            )
            default["top"] = [3] if is_sts_alone else [0, 3]
        elif axis := next((axis for axis in each if axis.endswith(("encoder", "top"))), ""):
            raise UnidiomError(f"{axis} matters only to STS; set split to dev or test, without only")
        conditions += grid(**default | each)
    for cell in (
        cell for each in conditions for side in (each, rival(each)) for cell in cells_of(config, side)
    ):
        idle -= cell.keys() - {"rerank"} if cell["method"] == "best" else cell.keys()
    for axis in idle:
        raise UnidiomError(f"{axis} has no effect with this sweep's other settings; remove it")
    return conditions


def comparison(config: Config, axes: Mapping[str, list[Any]]) -> Iterator[Condition]:
    """A sweep whose rows are paired tests, each worded as the claim that it tests."""
    for each in sweep(config, axes):
        words = {
            axis: f"{axis.removeprefix('versus.')} {written(config, each[axis])}" for axis in ("lang", *axes)
        }
        own = [text for axis, text in words.items() if "." not in axis and axis != "split"]
        other = [text for axis, text in words.items() if "." in axis]
        yield each | {"claim": f"{', '.join(own)} beats {', '.join(other)}"}
