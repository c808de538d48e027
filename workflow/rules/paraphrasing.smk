# The steps of Wada et al. (2023), the other systems that make the same predictions file, and their scores.

EPOCHS, FEWSHOT = CONFIG.finetune_epochs, dict(CONFIG.fewshot or {}, seed=CONFIG.seed)


rule embed:
    input:
        contexts=rules.contexts.output.out,
        models=lambda w: fetched(*models(w)),
    output:
        out=f"{MODEL}/vectors.parquet",
    log:
        f"{MODEL}/embed.log",
    conda:
        "../../envs/environment.yaml"
    threads: CONFIG.model_jobs.threads
    resources:
        **growing(CONFIG.model_jobs.mem_mb, CONFIG.model_jobs.minutes),
        gpu=1,
    params:
        made=step("embed", "steps.embed", uses_models=True),
    script:
        "../../scripts/job.py"


use rule scan as cluster with:
    input:
        vectors=rules.embed.output.out,
    output:
        out=f"{SENSES}/clusters.parquet",
    log:
        f"{SENSES}/cluster.log",
    params:
        made=step("cluster", "steps.cluster"),


use rule embed as generate with:
    input:
        vectors=rules.embed.output.out,
        clusters=rules.cluster.output.out,
    output:
        out=f"{SENSES}/candidates.parquet",
    log:
        f"{SENSES}/generate.log",
    params:
        made=step("generate", "steps.generate", uses_models=True),


use rule embed as rerank with:
    input:
        **rules.generate.input,
        candidates=rules.generate.output.out,
    output:
        out=f"{RANKED}/ranked.parquet",
        lexicon=f"{RANKED}/lexicon.jsonl.gz",
    log:
        f"{RANKED}/rerank.log",
    params:
        made=step("rerank", "steps.rerank", uses_models=True),


use rule gold as retrieve with:
    input:
        ranked=rules.rerank.output.out,
        lexicon=rules.rerank.output.lexicon,
        vectors=rules.embed.output.out,
        task=rules.gold.output.out,
    output:
        out=f"{RANKED}/predictions.csv.gz",
        record=f"{RANKED}/predictions.json",
    log:
        f"{RANKED}/retrieve.log",
    params:
        made=step("retrieve", "steps.retrieve"),


use rule gold as control with:
    input:
        task=rules.gold.output.out,
    output:
        out=f"{CELL}/predictions.csv.gz",
        record=f"{CELL}/predictions.json",
    log:
        f"{CELL}/control.log",
    wildcard_constraints:
        method="head-word|unchanged|deleted",
    params:
        made=step("system", "baselines.control"),


use rule embed as best with:
    input:
        **rules.embed.input,
        task=rules.gold.output.out,
    output:
        **rules.control.output,
        lexicon=f"{CELL}/lexicon.jsonl.gz",
    log:
        f"{CELL}/best.log",
    wildcard_constraints:
        method="best",
    params:
        made=step("system", "steps.best", uses_models=True),


use rule embed as fewshot with:
    input:
        task=rules.gold.output.out,
        examples=lambda w: tasks(condition(w), benchmark="semeval", split="dev", cap="none")[0],
        models=rules.embed.input.models,
    output:
        **rules.control.output,
    log:
        f"{CELL}/fewshot.log",
    wildcard_constraints:
        method="few-shot",
    resources:
        gpu=int(not ENDPOINT),
    params:
        made=step("system", "baselines.ask", uses_models=True, **FEWSHOT),


use rule embed as encoder with:
    input:
        pairs=lambda w: DATA.file(w.dataset, "train"),
        models=lambda w: fetched(condition(w)["model"]),
    output:
        out=directory(f"{RUN}/encoders/{{dataset}}/{{model}}"),
    log:
        f"{RUN}/logs/encoders/{{dataset}}/{{model}}.log",
    params:
        made=lambda w: job("paraphrasing.similarity.train_encoder", condition(w)["model"], epochs=EPOCHS),


use rule embed as similarity with:
    input:
        task=lambda w: tasks(condition(w))[0],
        predictions=lambda w: answers(condition(w)),
        encoder=lambda w: encoder(w).files,
    output:
        out=f"{CELL}/similarities.csv.gz",
        record=f"{CELL}/similarities.json",
    log:
        f"{CELL}/similarity.log",
    params:
        made=lambda w: encoder(w).made,


use rule gold as score with:
    input:
        tasks=lambda w: tasks(condition(w)),
        answers=lambda w: answers(condition(w)),
        rivals=lambda w: answers(rival(condition(w))),
        tuning=lambda w: tasks(condition(w), split="dev+eval", cap="none") if "=unseen" in w.rerank else [],
        counts=lambda w: counts(condition(w)) if condition(w).get("only") in COVERAGE else [],
    output:
        out=f"{CELL}/scores.csv",
        by_item=f"{CELL}/items.csv",
    log:
        f"{CELL}/score.log",
    params:
        made=lambda w: job("paraphrasing.scoring.score", **sources.scoring(CONFIG, condition(w))),
