# The English lexicon that ships with the package. It always runs; the cache skips what is unchanged.

from unidiom.paraphrase.parts import ENCODER
from unidiom.rewrite.starter import MODEL


rule starter:
    input:
        [str(plan.model(name)) for name in (MODEL, ENCODER)],
    log:
        f"{WORK}/logs/starter.log",
    conda:
        ENVIRONMENT
    threads: MODEL_THREADS
    resources:
        mem_mb=growing(MODEL_JOBS.mem_mb, MOST_MEMORY),
        runtime=growing(MODEL_JOBS.minutes),
        gpu=1,
    params:
        output=RESULTS / "starter.jsonl.gz",
        arguments=lambda wildcards: json.dumps({"folder": str(SUITE / "starter")}),
    script:
        "../../scripts/starter.py"
