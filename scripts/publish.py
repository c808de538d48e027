from unidiom.experiments.publishing import publish
from unidiom.experiments.running import run_job

run_job(snakemake, publish)
