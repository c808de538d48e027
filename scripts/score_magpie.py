from unidiom.experiments.rewriting.magpie import score_changes
from unidiom.experiments.running import job

with job(snakemake):
    score_changes(snakemake.output[0], dict(snakemake.input.items()), **snakemake.params.settings)
