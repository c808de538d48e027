# Tables in every format, and the page that gathers them for `snakemake --report`.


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
