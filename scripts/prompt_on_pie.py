from unidiom.experiments.rewriting.prompting import prompt_on_pie
from unidiom.experiments.running import job

with job(snakemake):
    prompt_on_pie(snakemake.output[0], dict(snakemake.input.items()), **snakemake.params.settings)
