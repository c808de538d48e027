from unidiom.experiments.paraphrasing.collecting import scan_shard
from unidiom.experiments.running import job

with job(snakemake):
    scan_shard(snakemake.output.texts, **snakemake.input, **snakemake.params)
