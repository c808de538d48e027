from unidiom.experiments.paraphrasing.predicting import predict
from unidiom.experiments.running import run_job

run_job(snakemake, predict)
