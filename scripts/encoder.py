from unidiom.experiments.paraphrasing.similarity import train_encoder
from unidiom.experiments.running import run_job

run_job(snakemake, train_encoder)
