# Regenerate the papers' tables: `snakemake --cores 8 all_tables`. See docs/workflow.md.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/models.smk"
include: "workflow/rules/asmr.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/starter.smk"


for target, folders in TARGETS.items():
    if is_published(TABLES, tables_by_folder(folders)):

        rule:
            name:
                target
            default_target: target == "all_tables"
            input:
                results_of(folders),
            localrule: True

    else:

        rule:
            name:
                target
            default_target: target == "all_tables"
            input:
                results_of(folders),
            log:
                f"{WORK}/logs/{target}.log",
            localrule: True
            params:
                output=TABLES,
                arguments=publishing_arguments(folders),
            script:
                "scripts/publish.py"


rule show_config:
    localrule: True
    run:
        print(plan.config.as_yaml())
