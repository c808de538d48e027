from unidiom.experiments.asmr.parseme import sweep_thresholds
from unidiom.experiments.running import job

with job(snakemake):
    splits = dict(snakemake.input.items())
    stored = splits.pop("candidates"), splits.pop("semantics")
    sweep_thresholds(snakemake.output.scores, snakemake.output.details, splits, *stored, **snakemake.params)
