# The rules that run a model.


rule predict:
    input:
        inputs_of("predict"),
    output:
        result("predict"),
    log:
        log_of("predict"),
    conda:
        ENVIRONMENT
    threads: MODEL_THREADS
    resources:
        mem_mb=growing(MODEL_JOBS.mem_mb, MOST_MEMORY),
        runtime=growing(MODEL_JOBS.minutes),
        gpu=1,
    params:
        arguments=arguments,
    script:
        "../../scripts/predict.py"


rule fewshot:
    input:
        inputs_of("fewshot"),
    output:
        result("fewshot"),
    log:
        log_of("fewshot"),
    conda:
        ENVIRONMENT
    threads: MODEL_THREADS
    resources:
        mem_mb=growing(MODEL_JOBS.mem_mb, MOST_MEMORY),
        runtime=growing(MODEL_JOBS.minutes),
        gpu=1,
    params:
        arguments=arguments,
    script:
        "../../scripts/fewshot.py"


rule encoder:
    input:
        inputs_of("encoder"),
    output:
        directory(result("encoder")),
    log:
        log_of("encoder"),
    conda:
        ENVIRONMENT
    threads: MODEL_THREADS
    resources:
        mem_mb=growing(MODEL_JOBS.mem_mb, MOST_MEMORY),
        runtime=growing(MODEL_JOBS.minutes),
        gpu=1,
    params:
        arguments=arguments,
    script:
        "../../scripts/encoder.py"


rule similarity:
    input:
        inputs_of("similarity"),
    output:
        result("similarity"),
    log:
        log_of("similarity"),
    conda:
        ENVIRONMENT
    threads: MODEL_THREADS
    resources:
        mem_mb=growing(MODEL_JOBS.mem_mb, MOST_MEMORY),
        runtime=growing(MODEL_JOBS.minutes),
        gpu=1,
    params:
        arguments=arguments,
    script:
        "../../scripts/similarity.py"
