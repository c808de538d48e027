# Downloads, and the benchmark as jobs read it. Local, because compute nodes are often offline.


rule fetch_data:
    input:
        inputs_of("fetch_data"),
    output:
        result("fetch_data"),
    log:
        log_of("fetch_data"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/fetch_data.py"


rule fetch_model:
    input:
        inputs_of("fetch_model"),
    output:
        result("fetch_model"),
    log:
        log_of("fetch_model"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/fetch_model.py"


rule task:
    input:
        inputs_of("task"),
    output:
        result("task"),
    log:
        log_of("task"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        arguments=arguments,
    script:
        "../../scripts/task.py"
