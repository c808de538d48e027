from unidiom.experiments.publishing import write_page
from unidiom.experiments.running import run_job

run_job(snakemake, write_page)
