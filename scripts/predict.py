from unidiom.experiments.paraphrasing.predicting import predict
from unidiom.experiments.running import job

with job(snakemake):
    inputs, params = snakemake.input, snakemake.params
    for cell in zip(params.parts, inputs.gold, inputs.contexts, params.settings, strict=True):
        predict(*cell, params.shard)
