from unidiom.experiments.paraphrasing.tasks import write_task
from unidiom.experiments.running import run_job

run_job(snakemake, write_task)
