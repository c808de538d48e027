from unidiom.experiments.asmr.snowclones import score_snowclones
from unidiom.experiments.running import job

with job(snakemake):
    score_snowclones(snakemake.output.scores, snakemake.output.curves, dict(snakemake.input.items()))
