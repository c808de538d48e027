"""The jobs and tables of `asmr_tables`."""

from pathlib import Path

from unidiom.experiments.asmr import parseme_tables, snowclone_tables
from unidiom.experiments.asmr.published import PUBLISHED
from unidiom.experiments.asmr.sources import CATCHPHRASE, parseme_files
from unidiom.experiments.data import data_file
from unidiom.experiments.plan import File, Plan


def plan_asmr(plan: Plan) -> None:
    files = {split: data_file(plan, source) for split, source in CATCHPHRASE.items()}
    results = plan.add("snowclones", "catchphrase", {"files": files})
    plan.table("asmr", "table4", snowclone_tables.detection, results=results)
    plan.table("asmr", "table9", snowclone_tables.sizes, results=results)
    if plan.config.asmr.languages:
        _plan_parseme(plan)


def _plan_parseme(plan: Plan) -> None:
    languages, seed = list(dict.fromkeys(plan.config.asmr.languages)), plan.config.seed
    corpora = {
        language: {"files": files, "seed": seed}
        for language in languages
        if (files := parseme_files(plan, language))
    }
    candidates = {language: plan.add("candidates", language, corpus) for language, corpus in corpora.items()}
    semantics = _plan_semantics(plan, candidates)
    sweeps: dict[str, File | None] = dict.fromkeys(languages)
    taggers = dict(sweeps)
    for language, corpus in corpora.items():
        stored = {
            "language": language,
            "candidates": candidates[language],
            "semantics": semantics.get(language),
        }
        sweeps[language] = plan.add("thresholds", language, corpus | stored)
        taggers[language] = plan.add("taggers", language, {"files": corpus["files"]})

    encoder = plan.config.asmr.encoder
    shared = {
        "sweeps": sweeps,
        "published": File.small(Path(PUBLISHED)),
        "settings": {"encoder": encoder and Path(encoder).name, "seed": seed},
    }
    plan.table("asmr", "table5", parseme_tables.overall, **shared)
    plan.table("asmr", "table6", parseme_tables.subset_means, **shared)
    plan.table("asmr", "table7", parseme_tables.examples, **shared)
    plan.table("asmr", "table11", parseme_tables.best_thresholds, **shared)
    for mode, number in parseme_tables.SUBSET_TABLES.items():
        plan.table("asmr", f"table{number}", parseme_tables.subsets, mode=mode, **shared)
    plan.table("asmr", "taggers", parseme_tables.past_the_paper, taggers=taggers, **shared)


def _plan_semantics(plan: Plan, candidates: dict[str, File]) -> dict[str, File]:
    """Languages share a job, since loading the model can cost more than using it."""
    if not (encoder := plan.config.asmr.encoder):
        return {}
    jobs: dict[str, File] = {}
    shards = plan.config.model_jobs.shards
    for shard in range(min(shards, len(candidates))):
        own = dict(list(candidates.items())[shard::shards])
        job = plan.add(
            "semantic", " ".join(own), {"candidates": own, "encoder": encoder}, depends=plan.model(encoder)
        )
        jobs |= dict.fromkeys(own, job)
    return jobs
