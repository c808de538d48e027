# Downloads, and each split of a benchmark as jobs read it. Local, because compute nodes are often offline.


rule fetch_data:
    output:
        file="results/work/downloads/{digest}/{name}",
    log:
        LOGS + "/fetch_data/{name}-{digest}.log",
    priority: FIRST
    localrule: True
    conda:
        ENVIRONMENT
    params:
        source=lambda wildcards: design.data.downloads[wildcards.digest],
    script:
        "../../scripts/fetch_data.py"


rule fetch_model:
    output:
        touch("results/work/models/{model}-{digest}.fetched"),
    log:
        LOGS + "/fetch_model/{model}-{digest}.log",
    priority: FIRST
    localrule: True
    conda:
        ENVIRONMENT
    params:
        name=lambda wildcards: record(wildcards).name,
    script:
        "../../scripts/fetch_model.py"


rule gold:
    input:
        unpack(data_files),
    output:
        gold="results/work/{benchmark}/{split}/{lang}/gold-{digest}.json",
    log:
        LOGS + "/gold/{benchmark}-{split}-{lang}-{digest}.log",
    priority: FIRST
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **growing(1000),
    params:
        task=lambda w: {"benchmark": w.benchmark, "split": w.split, "lang": w.lang, **record(w).settings},
    script:
        "../../scripts/gold.py"
