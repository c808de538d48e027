# The rules that run a model. batches.smk says which cells share a job.


rule predict:
    input:
        gold=lambda wildcards: [file_of("gold", cell.gold) for cell in batch(wildcards)],
        contexts=lambda wildcards: [file_of("contexts", cell.contexts) for cell in batch(wildcards)],
        models=lambda wildcards: models_of(*batch(wildcards)),
    output:
        temp(touch(f"results/work/predict/{BATCH}.done")),
    log:
        f"{LOGS}/predict/{BATCH}.log",
    # The longest go first, so that the cores finish together.
    priority: lambda wildcards: sum(len(cell.settings) for cell in batch(wildcards))
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: [cell.settings for cell in batch(wildcards)],
        parts=batch_parts,
        shard=batch_shard,
    script:
        "../../scripts/predict.py"


rule fewshot:
    input:
        gold=lambda wildcards: [file_of("gold", cell.gold) for cell in batch(wildcards)],
        examples=lambda wildcards: file_of("gold", batch(wildcards)[0].examples),
        models=lambda wildcards: models_of(*batch(wildcards)),
    output:
        temp(touch(f"results/work/fewshot/{BATCH}.done")),
    log:
        f"{LOGS}/fewshot/{BATCH}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: batch(wildcards)[0].settings[0],
        parts=batch_parts,
        shard=batch_shard,
    script:
        "../../scripts/fewshot.py"


# Asking a server needs the network, and no GPU.
use rule fewshot as ask_endpoint with:
    output:
        temp(touch(f"results/work/ask_endpoint/{BATCH}.done")),
    log:
        f"{LOGS}/ask_endpoint/{BATCH}.log",
    threads: 1
    resources:
        **growing(1000),
        gpu=0,


localrules:
    ask_endpoint,


rule encoder:
    input:
        unpack(data_files),
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        folder=directory("results/work/encoders/{model}-{digest}"),
    log:
        LOGS + "/encoder/{model}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        training=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/encoder.py"


def encoder_of(wildcards):
    """The file that the encoder's rule makes, and the name to load it by."""
    encoder = batch(wildcards)[0].encoder
    if isinstance(encoder, Model):
        return file_of("fetch_model", encoder), encoder.name
    return (file_of("encoder", encoder),) * 2


rule similarity:
    input:
        gold=lambda wildcards: [file_of("gold", each.cell.gold) for each in batch(wildcards)],
        predictions=lambda wildcards: [file_of("predictions", each.cell) for each in batch(wildcards)],
        encoder=lambda wildcards: encoder_of(wildcards)[0],
    output:
        temp(touch(f"results/work/similarity/{BATCH}.done")),
    log:
        f"{LOGS}/similarity/{BATCH}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        encoder=lambda wildcards: encoder_of(wildcards)[1],
        precision=lambda wildcards: design.encoder_precision(wildcards.lang),
        parts=batch_parts,
    script:
        "../../scripts/similarity.py"
