from unidiom.experiments.paraphrasing.fewshot import ask
from unidiom.experiments.running import job

with job(snakemake):
    ask(gold=snakemake.input.gold, examples=snakemake.input.examples, **snakemake.params)
