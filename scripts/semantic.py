from unidiom.experiments.asmr.parseme import score_semantics
from unidiom.experiments.running import run_job

run_job(snakemake, score_semantics)
