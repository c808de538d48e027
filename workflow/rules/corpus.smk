# From a corpus's shards to a sample of contexts for each form.

SCANS = {}  # by the digest of the contexts that they serve; `settle` fills it


def scans_of(wildcards):
    scans = SCANS[wildcards.digest]
    return expand(rules.scan.output.texts, **scans.wildcards, shard=list(scans.shards))


rule scan:
    input:
        shard=lambda wildcards: source(record(wildcards).shards[wildcards.shard]),
        gold=lambda wildcards: [file_of("gold", gold) for gold in record(wildcards).gold],
    output:
        texts="results/work/{benchmark}/scans/{lang}/{digest}/{shard}.json",
    log:
        LOGS + "/scan/{benchmark}-{lang}-{digest}-{shard}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **growing(2000),
    params:
        lang="{lang}",
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/scan.py"


rule contexts:
    input:
        gold=lambda wildcards: file_of("gold", record(wildcards).gold),
        scans=scans_of,
    output:
        contexts="results/work/{benchmark}/{split}/{lang}/contexts-{digest}.json",
    log:
        LOGS + "/contexts/{benchmark}-{split}-{lang}-{digest}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **growing(2000),
    params:
        settings=lambda wildcards: record(wildcards).collection,
    script:
        "../../scripts/contexts.py"
