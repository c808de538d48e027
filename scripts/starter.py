from unidiom.experiments.running import job
from unidiom.rewrite.starter import build_starter

with job(snakemake):
    build_starter(**snakemake.params)
