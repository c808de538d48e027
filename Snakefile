# Regenerate the papers' tables: `snakemake --cores 8 all_tables`. See docs/workflow.md.
#
# data -> gold -> scan -> contexts -> predict -> predictions -> [similarity] -> score -> tables

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/batches.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/scores.smk"
include: "workflow/rules/publishing.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/asmr.smk"
include: "workflow/rules/rewriting.smk"
include: "workflow/rules/shipped.smk"


settle()


rule all_tables:
    default_target: True
    input:
        tables_of("all_tables"),
        rules.all_scores.output,
        rules.page.output,


rule paraphrase_tables:
    input:
        tables_of("paraphrase_tables"),
        rules.all_scores.output,


rule asmr_tables:
    input:
        tables_of("asmr_tables"),
        rules.all_scores.output,


rule sweep_tables:
    input:
        tables_of("sweep_tables"),
        rules.all_scores.output,


rule rewrite_tables:
    input:
        lambda wildcards: if_configured(tables_of("rewrite_tables")),
        rules.all_scores.output,


rule judges:
    input:
        lambda wildcards: if_configured(expand(rules.judge.output, lang=JUDGED)),


rule show_config:
    localrule: True
    run:
        print(CONFIG.as_yaml())
