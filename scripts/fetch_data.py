from unidiom.experiments.data import fetch_data
from unidiom.experiments.running import job

with job(snakemake):
    fetch_data(snakemake.output.file, *snakemake.params.source)
