from unidiom.experiments.fitting import fit_weights
from unidiom.experiments.running import job
from unidiom.store.atomic import write_text

with job(snakemake):
    shards = {own.lang: snakemake.input[own.lang] for own in snakemake.params.settings}
    table = fit_weights(snakemake.output.weights, snakemake.input.pairs, shards, **snakemake.params)
    write_text(snakemake.output.validation, table)
