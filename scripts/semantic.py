from unidiom.experiments.asmr.parseme import score_semantics
from unidiom.experiments.running import job

with job(snakemake):
    score_semantics(snakemake.output.cosines, snakemake.input.candidates, snakemake.params.encoder)
