# Tables in every format, and the page that gathers them for `snakemake --report`.

config["page"] = page_of(TARGETS["all_tables"])  # the report's template sees only the config


report: "../report/workflow.rst"


rule table:
    input:
        inputs_of("table"),
    output:
        directory(result("table")),
    log:
        log_of("table"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/table.py"


rule page:
    input:
        inputs_of("page"),
    output:
        report(result("page"), category="Tables and figures"),
    log:
        log_of("page"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/page.py"
