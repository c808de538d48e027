from unidiom.experiments.paraphrasing.predicting import predict
from unidiom.experiments.running import job

with job(snakemake):
    inputs, params = snakemake.input, snakemake.params
    predict(params.parts, inputs.gold, inputs.contexts, params.settings, params.shard)
