from unidiom.experiments.paraphrasing.collecting import draw_contexts
from unidiom.experiments.running import job

with job(snakemake):
    draw_contexts(snakemake.output.contexts, **snakemake.input, **snakemake.params)
