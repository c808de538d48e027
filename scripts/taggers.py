from unidiom.experiments.asmr.parseme import run_taggers
from unidiom.experiments.running import run_job

run_job(snakemake, run_taggers)
