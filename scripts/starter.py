from unidiom.experiments.running import run_job
from unidiom.rewrite.starter import build_starter

run_job(snakemake, build_starter)
