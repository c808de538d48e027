"""From a condition, such as {"lang": "en", "clustering": "xmeans"}, to the records of `cells.py`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from unidiom.corpus.sampling import Collection, Scan
from unidiom.errors import UnidiomError, unknown
from unidiom.experiments.cells import (
    Cell,
    Condition,
    Contexts,
    Model,
    Named,
    Reading,
    Scans,
    Scores,
    Similarities,
    grid,
)
from unidiom.experiments.config import SEMEVAL, Cap, Caps, Config
from unidiom.experiments.data import Data, File, digests
from unidiom.experiments.paraphrasing.controls import CONTROLS, STS_CONTROLS
from unidiom.lm.hub import is_missing_folder, model_identity, short_name
from unidiom.lm.precision import fastest_precision
from unidiom.paraphrase.reranking import SEEDED_RERANKERS
from unidiom.paraphrase.settings import Settings
from unidiom.store.digests import digest, file_digest, source_digest

R = TypeVar("R", bound=Named)

FINETUNE = "finetune"
_SUBSETS = ("all", "new", "unseen")


def slug(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", text).strip(".")[:100] or "none"


def code(module: str, *without: str) -> str:
    return source_digest(f"unidiom.experiments.{module}", without=("unidiom.experiments.config", *without))


class Design:
    """`pins` holds what only the submitting machine can say: precision, revisions and kept files."""

    def __init__(self, config: Config, pins: dict[str, Any] | None = None) -> None:
        self.config, self.data = config, Data(config)
        self.pins = pins or {"precision": fastest_precision(), "models": {}, "kept": {}}
        self.known: dict[str, Any] = {}
        self.model, self.gold, self.encoder = cache(self._model), cache(self._gold), cache(self._encoder)
        self._corpus = cache(lambda lang: digest(digests(self.data.shards(lang))))

    def _named(self, kind: type[R], depends: Any, wildcards: dict[str, str], *fields: Any, **more: Any) -> R:
        name = digest(kind.__name__, depends)
        slugs = {key: slug(value) for key, value in wildcards.items()}
        return self.known.setdefault(name, kind(name, {**slugs, "digest": name}, *fields, **more))

    def _model(self, name: str) -> Model:
        if name not in self.pins["models"]:
            try:
                self.pins["models"][name] = model_identity(name), ""
            except UnidiomError as error:  # it matters only if a job needs the model
                self.pins["models"][name] = name, str(error)
        identity, fault = self.pins["models"][name]
        return self._named(Model, identity, {"model": short_name(name)}, name, fault)

    def reading(
        self,
        module: str,
        files: dict[str, File],
        settings: dict[str, Any],
        models: Iterable[str] = (),
        **wildcards: str,
    ) -> Reading:
        """What a function in `experiments/<module>` makes of these files, settings and models."""
        own = tuple(map(self.model, models))
        precision = self.pins["precision"] if own else None
        depends = (
            code(module),
            {name: file.digest for name, file in files.items()},
            settings,
            digests(own),
            precision,
        )
        return self._named(Reading, [depends, wildcards], wildcards, files, settings, own)

    def _gold(self, benchmark: str, split: str, lang: str, cap: Cap) -> Reading:
        files = {name: self.data.file(benchmark, name) for name in split.split("+")}
        if (benchmark, split) == (SEMEVAL, "dev"):
            files["sts_gold"] = self.data.file(SEMEVAL, "dev-gold")
        if (benchmark, split) == (SEMEVAL, "test"):
            files |= {
                f"general_{k}": file for k, file in self.data.files(self.config.semeval[lang].sts).items()
            }
        settings = {**cap.model_dump(), "seed": self.config.seed if cap != Cap() else 0}
        return self.reading(
            "paraphrasing.tasks", files, settings, benchmark=benchmark, split=split, lang=lang
        )

    def splits(self, benchmark: str) -> dict[str, list[str]]:
        """By language. The first is the default."""
        if benchmark == SEMEVAL:
            return {lang: own.splits for lang, own in self.config.semeval.items()}
        if benchmark not in self.config.benchmarks:
            raise UnidiomError(unknown("benchmark", benchmark, [SEMEVAL, *self.config.benchmarks]))
        return {self.config.benchmarks[benchmark].lang: ["test"]}

    def split(self, lang: str, benchmark: str = "", split: str = "", cap: str = "") -> Reading:
        """By default the first split of the first benchmark in that language, whole."""
        names = [benchmark] if benchmark else [SEMEVAL, *self.config.benchmarks]
        if not (benchmark := next((name for name in names if lang in self.splits(name)), "")):
            raise UnidiomError(unknown("lang", lang, [each for name in names for each in self.splits(name)]))
        splits = self.splits(benchmark)[lang]
        for name in set(str(split).split("+")) - {"", *splits}:
            raise UnidiomError(f"in {lang}, {unknown('split', name, splits)}")
        if cap not in ("", "none", *Caps.model_fields):
            raise UnidiomError(unknown("cap", cap, ["none", *Caps.model_fields]))
        return self.gold(benchmark, split or splits[0], lang, self.config.caps.named(cap))

    def settings(self, lang: str, method: str = "paper", model: str = "", **changes: Any) -> Settings:
        """By default the paper's method, with the language's first model."""
        config = self.config
        if lang not in config.models:
            raise UnidiomError(f"models has no entry for {lang}; add one")
        model = str(model or config.models[lang][0])
        if isinstance(without := changes.get("without"), str):
            changes["without"] = without.split()
        definers = config.definers.get(lang, []) if method == "best" else []
        radii = map(config.epsilon.get, (model, model.partition("@")[0], short_name(model)))
        values = {
            **config.collection.model_dump(),
            "definer": next(iter(definers), ""),
            "engine": "exact" if model in config.generative_models else config.engine,
            "epsilon": next(filter(None, radii), None),
            **config.build,
            **changes,
        }
        if values["engine"] == "fast" and values.get("precision", "auto") == "auto":
            values["precision"] = self.pins["precision"]  # or a cluster's nodes might each choose their own
        settings = Settings.of(**values, lang=lang, method=method, model=model)
        if settings.clustering != "dbscan":  # so that a new radius leaves the other clusterings alone
            settings = Settings.of(**settings.model_dump() | {"epsilon": None})
        return settings

    def cell(
        self, lang: str, benchmark: str = "", split: str = "", cap: str = "ablation", **system: Any
    ) -> Cell:
        condition = {"lang": lang, "benchmark": benchmark, "split": split, "cap": cap, **system}
        gold, method = self.split(lang, benchmark, split, cap), system.get("method", "paper")
        more: dict[str, Any] = {}
        names: list[str] = []
        if method in CONTROLS:
            rule, runs, source = "control", [{"method": method}], code("paraphrasing.controls")
        elif method == "few-shot" and (fewshot := self.config.fewshot):
            rule, names = ("ask_endpoint", []) if fewshot.endpoint else ("fewshot", [fewshot.model])
            runs = [{**fewshot.model_dump(), "method": method, "seed": self.config.seed}]
            source, more["examples"] = code("paraphrasing.fewshot"), self.split(lang, SEMEVAL, "dev")
        else:
            settings, rule = self.settings(lang, **system), "predict"
            runs = [settings.model_dump(mode="json")]
            if settings.rerank in SEEDED_RERANKERS and "rerank_seed" not in system | self.config.build:
                seeds = self.config.rerank_seeds[: None if settings.rerank == "random" else 1]
                runs = [runs[0] | {"rerank_seed": seed} for seed in seeds]
            names = settings.models_used
            source = code("paraphrasing.predicting", *["unidiom.paraphrase.best"] * (method != "best"))
            more["contexts"] = self._contexts(self.split(lang, benchmark, split), runs[0])
        missing = next(filter(is_missing_folder, names), "")
        models = () if missing else tuple(map(self.model, names))
        precision = runs[0].get("precision") == "auto" and self.pins["precision"]
        depends = source, runs, precision, digests([gold, *models, *more.values()])
        axes = {
            axis: short_name(runs[0].get(axis, "")) for axis in ("method", "model", "clustering", "rerank")
        }
        more["not_run"] = missing and f"there is no model folder {missing}"
        defaults = {key: field.default for key, field in Settings.model_fields.items()}
        chosen = [
            {k: v for k, v in run.items() if v and v != defaults.get(k) and k != "precision"} for run in runs
        ]
        wildcards = gold.wildcards | axes
        kept = self._kept("predictions", wildcards, chosen, gold.settings, self.config.corpus.get(lang))
        return self._named(
            Cell,
            self._unless_kept(kept, gold, depends),
            wildcards,
            condition,
            gold,
            rule,
            runs,
            kept,
            models,
            **more,
        )

    def _kept(self, kind: str, wildcards: dict[str, str], *settings: Any) -> str:
        """Named by settings alone, so that it outlives this machine and this code."""
        folders = [slug(value) for key, value in wildcards.items() if key != "digest"]
        return (
            str(Path(self.config.kept, *folders, f"{kind}-{digest(settings)}.json.gz"))
            if self.config.kept
            else ""
        )

    def _unless_kept(self, kept: str, gold: Reading, depends: Any) -> Any:
        if kept and kept not in self.pins["kept"]:
            self.pins["kept"][kept] = Path(kept).is_file() and file_digest(Path(kept))
        return [self.pins["kept"][kept], kept, gold.digest] if self.pins["kept"].get(kept) else depends

    def _contexts(self, gold: Reading, settings: dict[str, Any]) -> Contexts:
        """A form's contexts do not depend on what else a scan sought, so the scans are not in this digest."""
        collection = {key: settings[key] for key in Collection.model_fields}
        corpus = self._corpus(gold.wildcards["lang"])
        depends = code("paraphrasing.collecting"), gold.digest, collection, corpus
        return self._named(Contexts, depends, gold.wildcards, gold, collection)

    def scans(self) -> dict[str, Scans]:
        """By the digest of the contexts that they serve. Ask once every table is declared."""
        groups = defaultdict(list)
        for contexts in (each for each in self.known.values() if isinstance(each, Contexts)):
            settings = tuple((key, contexts.collection[key]) for key in Scan.model_fields)
            groups[contexts.wildcards["benchmark"], contexts.wildcards["lang"], settings].append(contexts)
        found: dict[str, Scans] = {}
        for (benchmark, lang, settings), members in groups.items():
            gold = sorted({each.gold for each in members}, key=lambda each: each.digest)
            shards = {shard.digest: shard.path for shard in self.data.shards(lang)}
            depends = code("paraphrasing.collecting"), digests(gold), settings
            wildcards = {"benchmark": benchmark, "lang": lang}
            scans = self._named(Scans, depends, wildcards, gold, shards, dict(settings))
            found |= dict.fromkeys(digests(members), scans)
        return found

    def _encoder(self, lang: str, name: str = "") -> Model | Reading:
        """By default the config's. `finetune` trains the model named after it, else the first model."""
        if not (name := name or self.config.encoders.get(lang, "")):
            raise UnidiomError(f"encoders has no entry for {lang}; add one")
        word, _, base = name.partition(" ")
        if word != FINETUNE:
            return self.model(name)
        base, dataset = base.strip() or self.config.models[lang][0], self.config.semeval[lang].sts
        settings = {"base": base, "epochs": self.config.finetune_epochs, "seed": self.config.seed}
        files, label = {"pairs": self.data.file(dataset, "train")}, f"{short_name(base)}+{dataset}"
        return self.reading("paraphrasing.encoder", files, settings, [base], model=label)

    def encoder_precision(self, lang: str) -> str:
        """That of the language's default cell. The exact engine's "auto" is float32."""
        return self.settings(lang).precision.replace("auto", "float32")

    def similarities(self, encoder: str = "", **condition: Any) -> Similarities:
        cell, scorer = self.cell(**condition), self.encoder(lang := condition["lang"], str(encoder))
        depends = code("paraphrasing.similarity"), cell.digest, scorer.digest, self.encoder_precision(lang)
        training = scorer.settings if isinstance(scorer, Reading) else scorer.name
        kept = self._kept("similarities", cell.wildcards, Path(cell.kept).name, training)
        fields = cell.condition | {"encoder": encoder}, cell, scorer, kept
        return self._named(Similarities, self._unless_kept(kept, cell.gold, depends), cell.wildcards, *fields)

    def label(self, model: str) -> str:
        """The model's last name, with as much of its path as tells it from the config's other models."""
        config = self.config
        lists = [
            *config.models.values(),
            *config.definers.values(),
            config.compared_models,
            config.generative_models,
        ]
        lists += [axes.get(key, []) for axes in config.sweeps.values() for key in ("model", "definer")]
        others = [f"/{other}".rstrip("/") for names in lists for other in names if other != model]
        if not any(short_name(other) == short_name(model) for other in others):
            return short_name(model)
        parts = model.rstrip("/").split("/")
        endings = ("/".join(parts[start:]) for start in reversed(range(len(parts))))
        return next((end for end in endings if not any(other.endswith(f"/{end}") for other in others)), model)

    def scores(
        self,
        lang: str,
        top: int = 0,
        only: str = "",
        encoder: str = "",
        versus: Condition | None = None,
        **axes: Any,
    ) -> Scores:
        """P@k, or with `top` the STS score of that many paraphrases. `lang` may join several with "+".

        `only` keeps the pairs whose gold is a "new" word, or whose expression is "unseen" in dev and eval.
        """
        languages, rival = lang.split("+"), {**axes, "top": top, **(versus or {})}
        rival_top = rival.pop("top")
        cells = [self.cell(each, **axes) for each in languages]
        answer: Callable[..., Cell | Similarities] = partial(self.similarities, encoder) if top else self.cell
        answers = [answer(lang=each, **axes) for each in languages]
        rivals = [answer(lang=each, **rival) for each in languages] if versus else []
        tuning = [self.split(each, SEMEVAL, "dev+eval") for each in languages if only == "unseen"]
        not_run = next(filter(None, (cell.not_run for cell in cells)), "")
        settings = {"top": top, "rival_top": rival_top, "only": only, "seed": self.config.seed}
        settings |= {"corrections": self.config.corrections, "not_run": not_run}
        described = [*map(self._described, answers)]
        labels = {key: "+".join(dict.fromkeys(str(own[key]) for own in described)) for key in described[0]}
        against = " ".join(f"{axis}:{value}" for axis, value in (versus or {}).items())
        labels |= {"top": str(top or ""), "only": only, "versus": against}
        depends = code("paraphrasing.scoring"), digests(answers + rivals), digests(tuning), labels, settings
        wildcards = {key: labels.get(key, "") for key in cells[0].wildcards if key != "digest"}
        inputs = [cell.gold for cell in cells], *(([], []) if not_run else (answers, rivals)), tuning
        return self._named(Scores, depends, wildcards, *inputs, labels, settings)

    def sweep(self, axes: dict[str, list[Any]]) -> list[Condition]:
        """Without `lang`, each language that has the split. A split with STS gold is also scored on that."""
        for only in set(axes.get("only", ())) - set(_SUBSETS):
            raise UnidiomError(f"only: {unknown('value', only, _SUBSETS)}")
        conditions, idle = [], set(axes)
        for each in grid(**axes):
            benchmark, split = each.get("benchmark", SEMEVAL), str(each.get("split", "")).partition("+")[0]
            languages = self.config.languages_with(split) or self.config.languages
            languages = languages if benchmark == SEMEVAL else list(self.splits(benchmark))
            for lang in [each["lang"] or "no"] if "lang" in each else languages:
                condition = each | {"lang": str(lang)}
                system = {axis: value for axis, value in each.items() if axis not in ("only", "encoder")}
                cell = self.cell(**system | {"lang": str(lang).partition("+")[0]})
                idle &= set(Settings.of(**cell.settings[0]).idle if cell.contexts else ())
                has_sts = (
                    split and "only" not in each and len(cell.gold.files) > len(each["split"].split("+"))
                )
                if "encoder" in each and not has_sts:
                    raise UnidiomError("encoder matters only to STS; set split to dev or test, without only")
                if not (has_sts and ("encoder" in each or each.get("method") in STS_CONTROLS)):
                    conditions.append(condition)
                if has_sts:
                    conditions.append(condition | {"top": 3})
        for axis in idle:
            raise UnidiomError(f"{axis} has no effect with this sweep's other settings; remove it")
        return conditions

    def _described(self, answer: Cell | Similarities) -> dict[str, Any]:
        cell = answer.cell if isinstance(answer, Similarities) else answer
        own = {key: value for key, value in cell.settings[0].items() if key in Settings.model_fields}
        caps = [f"{cell.gold.settings[name]} {name}" for name in Cap.model_fields if cell.gold.settings[name]]
        return {
            **{key: "" if value is None else value for key, value in own.items()},
            **{key: cell.gold.wildcards[key] for key in ("benchmark", "split", "lang")},
            **{key: self.label(own[key]) for key in ("model", "definer") if own.get(key)},
            "without": " ".join(own.get("without", ())),
            "rerank_seed": " ".join(str(run.get("rerank_seed", "")) for run in cell.settings),
            "cap": " and ".join(caps) or "none",
            "encoder": answer.encoder.wildcards["model"] if isinstance(answer, Similarities) else "",
        }
