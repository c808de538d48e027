from unidiom.experiments.rewriting.fitting import fit_judge
from unidiom.experiments.running import job

with job(snakemake):
    fit_judge(snakemake.output[0], dict(snakemake.input.items()), **snakemake.params.settings)
