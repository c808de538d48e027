# A cell's own files. These rules need no torch, and run in Snakemake's process.

from unidiom.experiments.paraphrasing.answers import join_parts
from unidiom.experiments.paraphrasing.controls import answer_as_control
from unidiom.experiments.paraphrasing.scoring import score
from unidiom.paraphrase.settings import METHOD_NAMES

CELL = "{benchmark}/{split}/{lang}/{method}/{model}/{clustering}/{rerank}"


localrules:
    predictions,
    similarities,
    control,
    score,


rule predictions:
    input:
        parts_or_batch,
    output:
        f"results/work/{CELL}/predictions-{{digest}}.json",
    wildcard_constraints:
        method="|".join([*METHOD_NAMES, "few-shot"]),
    params:
        parts=lambda wildcards: parts_of(record(wildcards)),
    run:
        join_parts(output[0], params.parts, record(wildcards).kept)


rule similarities:
    input:
        parts_or_batch,
    output:
        f"results/work/{CELL}/similarities-{{digest}}.json",
    params:
        parts=lambda wildcards: parts_of(record(wildcards)),
    run:
        join_parts(output[0], params.parts, record(wildcards).kept)


rule control:
    input:
        gold=lambda wildcards: file_of("gold", record(wildcards).gold),
    output:
        f"results/work/{CELL}/predictions-{{digest}}.json",
    wildcard_constraints:
        method="head-word|unchanged|deleted",
    run:
        answer_as_control(output[0], input.gold, **record(wildcards).settings[0])


def answers_of(records):
    return [file_of("similarities" if each.rule == "similarity" else "predictions", each) for each in records]


rule score:
    input:
        gold=lambda wildcards: [file_of("gold", gold) for gold in record(wildcards).gold],
        answers=lambda wildcards: answers_of(record(wildcards).answers),
        rivals=lambda wildcards: answers_of(record(wildcards).rivals),
        tuning=lambda wildcards: [file_of("gold", gold) for gold in record(wildcards).tuning],
    output:
        f"results/work/{CELL}/scores-{{digest}}.csv",
    run:
        score(output[0], **input, labels=record(wildcards).labels, **record(wildcards).settings)
