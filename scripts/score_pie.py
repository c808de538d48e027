from unidiom.experiments.rewriting.pie import score_rewritings
from unidiom.experiments.running import job

with job(snakemake):
    score_rewritings(snakemake.output[0], dict(snakemake.input.items()), **snakemake.params.settings)
