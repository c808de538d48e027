# The ASMR paper's experiments. Candidates are scored once, and thresholds are swept over the stored scores.


rule snowclones:
    input:
        inputs_of("snowclones"),
    output:
        result("snowclones"),
    log:
        log_of("snowclones"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(2000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/snowclones.py"


rule candidates:
    input:
        inputs_of("candidates"),
    output:
        result("candidates"),
    log:
        log_of("candidates"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(4000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/candidates.py"


rule semantic:
    input:
        inputs_of("semantic"),
    output:
        result("semantic"),
    log:
        log_of("semantic"),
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
        "../../scripts/semantic.py"


rule thresholds:
    input:
        inputs_of("thresholds"),
    output:
        result("thresholds"),
    log:
        log_of("thresholds"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(4000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/thresholds.py"


rule taggers:
    input:
        inputs_of("taggers"),
    output:
        result("taggers"),
    log:
        log_of("taggers"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=growing(4000, MOST_MEMORY),
        runtime=growing(60),
    params:
        arguments=arguments,
    script:
        "../../scripts/taggers.py"
