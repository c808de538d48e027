from unidiom.experiments.asmr.snowclones import score_snowclones
from unidiom.experiments.running import run_job

run_job(snakemake, score_snowclones)
