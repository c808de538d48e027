from unidiom.experiments.data import fetch_model
from unidiom.experiments.running import run_job

run_job(snakemake, fetch_model)
