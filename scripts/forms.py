from unidiom.experiments.paraphrasing.collecting import list_forms
from unidiom.experiments.running import run_job

run_job(snakemake, list_forms)
