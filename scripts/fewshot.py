from unidiom.experiments.paraphrasing.fewshot import ask
from unidiom.experiments.running import run_job

run_job(snakemake, ask)
