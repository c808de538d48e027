from unidiom.experiments.paraphrasing.collecting import draw_samples
from unidiom.experiments.running import run_job

run_job(snakemake, draw_samples)
