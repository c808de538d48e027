from unidiom.experiments.rewriting.judging import score_judge
from unidiom.experiments.running import job

with job(snakemake):
    score_judge(snakemake.output[0], dict(snakemake.input.items()), **snakemake.params.settings)
