from unidiom.experiments.paraphrasing.similarity import compare
from unidiom.experiments.running import run_job

run_job(snakemake, compare)
