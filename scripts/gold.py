from unidiom.experiments.paraphrasing.tasks import write_task
from unidiom.experiments.running import job

with job(snakemake):
    write_task(snakemake.output.gold, dict(snakemake.input.items()), **snakemake.params.task)
