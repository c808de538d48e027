from unidiom.experiments.rendering import write_table
from unidiom.experiments.running import run_job

run_job(snakemake, write_table)
