from unidiom.experiments.asmr.parseme import sweep_thresholds
from unidiom.experiments.running import run_job

run_job(snakemake, sweep_thresholds)
