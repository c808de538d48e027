from unidiom.experiments.asmr.parseme import run_taggers
from unidiom.experiments.running import job

with job(snakemake):
    run_taggers(snakemake.output.scores, dict(snakemake.input.items()), **snakemake.params)
