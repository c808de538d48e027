from unidiom.experiments.paraphrasing.collecting import scan_shard
from unidiom.experiments.running import run_job

run_job(snakemake, scan_shard)
