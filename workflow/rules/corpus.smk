# From shards to a sample of contexts for each form.


rule forms:
    input:
        inputs_of("forms"),
    output:
        result("forms"),
    log:
        log_of("forms"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/forms.py"


rule scan:
    input:
        inputs_of("scan"),
    output:
        result("scan"),
    log:
        log_of("scan"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(2000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/scan.py"


rule sample:
    input:
        inputs_of("sample"),
    output:
        result("sample"),
    log:
        log_of("sample"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(2000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/sample.py"
