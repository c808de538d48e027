from unidiom.experiments.paraphrasing.encoder import train_encoder
from unidiom.experiments.running import job

with job(snakemake):
    train_encoder(snakemake.output.folder, snakemake.input.pairs, **snakemake.params.training)
