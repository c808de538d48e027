"""Plan the jobs behind a cell of a table. Only what a table asks for is planned, and each job only once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from unidiom.corpus.sampling import Collection, Scan
from unidiom.experiments.config import FINETUNE, Language
from unidiom.experiments.data import ASSIN, DEV_GOLD, SEMEVAL, STS_BENCHMARK, corpus_shards, data_file
from unidiom.experiments.paraphrasing.measures import HEAD_WORD, Measure, Run
from unidiom.experiments.paraphrasing.similarity import CONTROLS
from unidiom.experiments.plan import File, Plan
from unidiom.lm.hub import is_missing_folder, short_name
from unidiom.paraphrase.parts import ENCODER, active_parts
from unidiom.paraphrase.reranking import SEEDED_RERANKERS
from unidiom.paraphrase.settings import Settings

SPLITS = {"en": ("train", "dev", "eval", "test"), "pt": ("train", "dev", "eval", "test"), "gl": ("test",)}


@dataclass(frozen=True)
class System:
    """By default the paper's own: the language's first model, DBSCAN and attention reranking.

    `method` may also name a control or "few-shot". `without` is a part of `best` to leave out, or ""
    for the whole, in the job that ablates it.
    """

    method: str = "paper"
    model: str | None = None
    clustering: str = "dbscan"
    rerank: str = "attention"
    epsilon: float | None = None
    sentences: int | None = None
    without: str | None = None
    definer: str | None = None


@dataclass(frozen=True)
class Scope:
    """Splits are joined by "+". `cap` is a key of the config's caps, or "" for none."""

    lang: Language
    split: str
    cap: str


class Grid:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.config = plan.config
        self._file = cache(lambda source: data_file(plan, source))
        self._scans = cache(self._plan_scans)
        self._samples = cache(self._plan_samples)

    def languages(self, split: str) -> list[Language]:
        return [lang for lang in dict.fromkeys(self.config.languages) if split in SPLITS[lang]]

    def split_file(self, split: str) -> File:
        return self._file(SEMEVAL[split])

    def matching(self, system: System, scopes: Sequence[Scope], metric: str, only: str = "") -> Measure:
        """`metric` is P@k or "parameters". `only` narrows the pairs to "new" gold words or "unseen" types."""
        return {"metric": metric, "runs": [self.predictions(system, scope) for scope in scopes], "only": only}

    def sts(self, system: System, scopes: Sequence[Scope], subset: str, top: int = 3) -> Measure:
        return {"metric": subset, "runs": [self.similarities(system, scope) for scope in scopes], "top": top}

    def task(self, scope: Scope) -> File:
        general = [STS_BENCHMARK] if scope.lang == "en" else list(ASSIN.values())
        cap = getattr(self.config.caps, scope.cap) if scope.cap else None
        arguments = {
            "lang": scope.lang,
            "splits": {split: self.split_file(split) for split in scope.split.split("+")},
            "tuning_splits": [self.split_file(split) for split in ("dev", "eval")],
            "gold_file": self._file(DEV_GOLD) if scope.split == "dev" else None,
            "general": [*map(self._file, general)] if scope.split == "test" else [],
            "expressions": cap and cap.expressions,
            "pairs": cap and cap.pairs,
            "seed": self.config.seed,
        }
        return self.plan.add("task", f"{scope.lang} {scope.split}", arguments)

    def _plan_scans(self, lang: Language) -> tuple[File, list[File]]:
        splits = [self.split_file(split) for split in SPLITS[lang]]
        forms = self.plan.add("forms", lang, {"lang": lang, "splits": splits})
        settings = self.config.collection.model_dump(include=set(Scan.model_fields))
        return forms, [
            self.plan.add("scan", lang, {"shard": shard, "forms": forms, "lang": lang, "settings": settings})
            for shard in corpus_shards(self.plan, lang)
        ]

    def _plan_samples(self, lang: Language, sentences: int) -> File:
        forms, scans = self._scans(lang)
        settings = {**self.config.collection.model_dump(), "max_sentences": sentences}
        return self.plan.add(
            "sample", f"{lang} {sentences}", {"scans": scans, "forms": forms, "settings": settings}
        )

    def settings(self, system: System, lang: Language) -> Settings:
        model = system.model or self.config.models[lang][0]
        epsilon = (
            system.epsilon or self.config.epsilon.get(model) or self.config.epsilon.get(short_name(model))
        )
        collection: Collection = self.config.collection
        definers = self.config.definers if (system.method, lang) == ("best", "en") else []
        return Settings.of(
            **{**collection.model_dump(), "max_sentences": system.sentences or collection.max_sentences},
            lang=lang,
            model=model,
            method=system.method,
            definer=system.definer or next(iter(definers), ""),
            clustering=system.clustering,
            epsilon=epsilon if system.clustering == "dbscan" else None,
            rerank=system.rerank,
            engine="exact" if model in self.config.generative_models else self.config.engine,
        )

    def parts_of_best(self, lang: Language) -> list[str]:
        return active_parts(lang, self.settings(System("best"), lang).has_definer)

    def _variants(self, system: System, lang: Language) -> dict[str, dict[str, Any]]:
        if system.without is not None:
            return {"": {}, **{part: {"without": [part]} for part in self.parts_of_best(lang)}}
        if system.rerank in SEEDED_RERANKERS:
            seeds = self.config.rerank_seeds if system.rerank == "random" else self.config.rerank_seeds[:1]
            return {f"seed {seed}": {"rerank_seed": seed} for seed in seeds}
        return {"": {}}

    def _sharded(self, rule: str, label: str, arguments: dict[str, Any], depends: Any) -> list[File]:
        count = self.config.model_jobs.shards
        return [
            self.plan.add(rule, label, {**arguments, "shard": (i, count)}, depends=depends)
            for i in range(count)
        ]

    def predictions(self, system: System, scope: Scope) -> Run:
        task = self.task(scope)
        if system.method == HEAD_WORD:
            return {"task": task, "results": [], "variants": [HEAD_WORD]}
        if system.method == "few-shot":
            return self._fewshot(task, scope)
        settings, variants = self.settings(system, scope.lang), self._variants(system, scope.lang)
        for name in filter(is_missing_folder, (settings.model, settings.definer)):
            return {"not_run": f"there is no model folder {name}"}
        arguments = {
            "task": task,
            "samples": self._samples(scope.lang, settings.max_sentences),
            "settings": settings.model_dump(),
            "variants": variants,
        }
        words = (
            scope.lang,
            scope.split,
            short_name(settings.model),
            system.method,
            system.clustering,
            system.rerank,
        )
        depends = [self.plan.model(settings.model)]
        if system.method == "best":
            depends.append(self.plan.model(ENCODER))
        if settings.has_definer:
            depends += [self.plan.model(settings.definer)]
        results = self._sharded("predict", " ".join(words), arguments, depends)
        return {
            "task": task,
            "results": results,
            "variants": [system.without or ""] if "" in variants else [*variants],
        }

    def _fewshot(self, task: File, scope: Scope) -> Run:
        fewshot = self.config.fewshot
        assert fewshot, "only planned when the config has a few-shot model"
        if not fewshot.endpoint and is_missing_folder(fewshot.model):
            return {"not_run": f"there is no model folder {fewshot.model}"}
        arguments = {
            "task": task,
            "dev": self.task(Scope(scope.lang, "dev", "")),
            "settings": fewshot.model_dump(),
            "seed": self.config.seed,
        }
        model = None if fewshot.endpoint else self.plan.model(fewshot.model)
        results = self._sharded("fewshot", f"{scope.lang} {scope.split}", arguments, model)
        return {"task": task, "results": results, "variants": [""]}

    def encoder_name(self, lang: Language) -> str:
        if (name := self.config.encoders[lang]) != FINETUNE:
            return short_name(name)
        return f"{short_name(self.config.models[lang][0])}+{'stsb' if lang == 'en' else 'assin2'}"

    def _encoder(self, lang: Language) -> tuple[str, File | None]:
        """The encoder's name or folder, and the download that it waits for."""
        if (name := self.config.encoders[lang]) != FINETUNE:
            return name, self.plan.model(name)
        base = self.config.models[lang][0]
        arguments = {
            "base": base,
            "pairs": self._file(STS_BENCHMARK if lang == "en" else ASSIN["train"]),
            "epochs": self.config.finetune_epochs,
            "seed": self.config.seed,
        }
        return self.plan.add(
            "encoder", short_name(base), arguments, depends=self.plan.model(base), suffix=""
        ), None

    def similarities(self, system: System, scope: Scope) -> Run:
        encoder, download = self._encoder(scope.lang)
        shared = {"task": self.task(scope), "encoder": encoder, "encoder_name": self.encoder_name(scope.lang)}
        label, depends = f"{scope.lang} {scope.split}", [download]
        controls = self.plan.add(
            "similarity",
            f"{label} controls",
            {**shared, "predictions": [], "variants": [*CONTROLS]},
            depends=depends,
        )
        if system.method in CONTROLS:
            return {"task": shared["task"], "results": [controls], "variants": [system.method]}
        run = self.predictions(system, scope)
        if "not_run" in run:
            return run
        arguments = {**shared, "predictions": run["results"], "variants": run["variants"]}
        # The controls go first, and leave the sentences that no system changes in the cache.
        label = f"{label} {system.method} {system.rerank}"
        return {
            **run,
            "results": [self.plan.add("similarity", label, arguments, depends=depends, after=(controls,))],
        }
