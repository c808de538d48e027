# From the public files to each split's task, and from a corpus's shards to each form's contexts.
#
# Every rule calls the library function that its `made` names. The small ones, built on `gold`, do so in
# Snakemake's own process. The others, built on `scan` or `embed`, do so in a script.


rule gold:
    input:
        unpack(lambda w: DATA.task(**cell(w))),
        counts=lambda w: counts(condition(w))[0] if CONFIG.caps.named(cell(w)["cap"]).min_sentences else [],
    output:
        out=f"{TASK}/task.json",
    log:
        f"{TASK}/gold.log",
    params:
        made=lambda w: recipe("evaluate.tasks.write_task", **CONFIG.task(**cell(w))),
    run:
        perform(params.made, input, output, log[0])


use rule gold as forms with:
    input:
        unpack(lambda w: DATA.splits(w.benchmark, w.lang)),
    output:
        out=f"{RUN}/scans/{{benchmark}}/forms-{{lang}}.json",
    log:
        f"{RUN}/scans/{{benchmark}}/forms-{{lang}}.log",
    params:
        made=lambda w: recipe("evaluate.tasks.list_forms", **w),


rule scan:
    input:
        shard=lambda w: DATA.shards(cell(w)["lang"])[w.file],
        forms=lambda w: rules.forms.output.out.format(**cell(w)),
    output:
        out=f"{RUN}/scans/{{benchmark}}/{{lang}}/{{file}}.json",
    log:
        f"{RUN}/scans/{{benchmark}}/{{lang}}/{{file}}.log",
    conda:
        "../../envs/environment.yaml"
    resources:
        **growing(2000),
    params:
        made=scanning,
    script:
        "../../scripts/job.py"


use rule gold as count with:
    input:
        unpack(lambda w: DATA.splits(w.benchmark, w.lang)),
        scans=scans,
    output:
        out=f"{RUN}/cells/{{benchmark}}/counts-{{lang}}.json",
    log:
        f"{RUN}/cells/{{benchmark}}/counts-{{lang}}.log",
    params:
        made=lambda w: job("paraphrasing.collecting.count_sentences", **w, pool=CONFIG.collection.pool),


use rule scan as contexts with:
    input:
        scans=scans,
        task=rules.gold.output.out,
    output:
        out=f"{TASK}/contexts.parquet",
    log:
        f"{TASK}/contexts.log",
    params:
        made=step("contexts", "collecting.draw_contexts"),


use rule gold as fetch_data with:
    input:
        [],
    output:
        out=f"{DOWNLOADS}/{{name}}",
    log:
        "results/logs/downloads/{name}.log",
    params:
        made=lambda w: {"function": "experiments.data.fetch_data", **DATA.sources[w.name]},


use rule fetch_data as fetch_model with:
    output:
        out="results/models/{name}.txt",
    log:
        "results/logs/models/{name}.log",
    priority: 1  # so that a misspelt name stops the run at once
    params:
        made=lambda w: dict(function="experiments.data.fetch_model", name=w.name, at=revision(w.name)),
