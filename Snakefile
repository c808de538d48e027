# Regenerate the papers' tables: `snakemake --cores 8 all_tables`. See docs/workflow.md.
#
# scan -> contexts -> embed -> cluster -> generate -> rerank -> retrieve -> [similarity] -> score -> table

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/grids.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/paraphrasing.smk"
include: "workflow/rules/asmr.smk"
include: "workflow/rules/rewriting.smk"
include: "workflow/rules/parsing.smk"
include: "workflow/rules/shipped.smk"
include: "workflow/rules/tables.smk"


# These are quick, or need the network, which compute nodes often lack.
localrules:
    fetch_data,
    fetch_model,
    gold,
    forms,
    count,
    retrieve,
    control,
    score,
    table,
    figure,
    submission,
    all_scores,
    page,


if ENDPOINT:

    localrules:
        fewshot,


rule all_tables:
    default_target: True
    input:
        lambda _: table_files(*names_under(*ON_THE_PAGE)),
        rules.all_scores.output,
        rules.page.output,


for target in (*ON_THE_PAGE, "rewrite_tables"):

    rule:
        name:
            target
        input:
            lambda _, target=target: table_files(*names_under(target)),


# table4, table_best, asmr_table5, tune, ...
SHORT = {re.sub(r"\W", "_", name): name for name in TABLES} | {"tune": "tuning/table-epsilon"}
for target, name in SHORT.items():

    rule:
        name:
            target
        input:
            lambda _, name=name: table_files(name),


rule judges:
    input:
        lambda _: expand(rules.fit_judge.output, lang=names_under("rewrite_tables") and REWRITING.judges),


rule parsers:
    input:
        expand(rules.fit_parser.output, lang=PARSERS),


rule show_config:
    log:
        f"{RUN}/logs/show_config.log",
    localrule: True
    run:
        print(as_yaml(CONFIG))


# Any target leaves the scores that there are so far.
onsuccess:
    write_all_scores(*rules.all_scores.output, scores_so_far(), as_yaml(CONFIG))
