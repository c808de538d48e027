from unidiom.experiments.paraphrasing.similarity import compare
from unidiom.experiments.running import job

with job(snakemake):
    compare(gold=snakemake.input.gold, predictions=snakemake.input.predictions, **snakemake.params)
