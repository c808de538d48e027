from unidiom.experiments.asmr.parseme import score_candidates
from unidiom.experiments.running import job

with job(snakemake):
    score_candidates(snakemake.output.candidates, dict(snakemake.input.items()), snakemake.params.seed)
