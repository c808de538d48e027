from unidiom.experiments.running import job
from unidiom.lm.hub import model_folder

with job(snakemake):
    model_folder(snakemake.params.name)
