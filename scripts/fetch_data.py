from unidiom.experiments.data import fetch_data
from unidiom.experiments.running import run_job

run_job(snakemake, fetch_data)
