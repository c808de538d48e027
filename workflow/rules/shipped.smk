# Files to ship with the package. These rules always run; the cache skips what is unchanged.

from unidiom.rewrite.starter import SETTINGS as STARTER


def fetched(names):
    return [file_of("fetch_model", design.model(name)) for name in names]


def fitting_inputs(wildcards):
    with refusing():
        settings = design.settings("en", "best")
        if not settings.has_definer:
            raise UnidiomError("best_weights fits with a definer and without; name one under definers")
        return {
            "pairs": [design.data.file("semeval", split).path for split in ("dev", "eval")],
            "shards": paths(design.data.shards("en")),
            "models": fetched([*settings.models_used, *CONFIG.definers[1:]]),
        }


rule best_weights:
    input:
        NOW,
        unpack(fitting_inputs),
    output:
        weights=f"{RUN}/best/weights.json",
        validation=f"{RUN}/best/cross-validation.txt",
    log:
        f"{LOGS}/best_weights/{CONFIG.name}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: design.settings("en", "best"),
        compare=lambda wildcards: CONFIG.definers[1:],
    script:
        "../../scripts/best_weights.py"


rule starter:
    input:
        lambda wildcards: fetched(STARTER.models_used),
    log:
        f"{LOGS}/starter/starter.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        out=Path("results/starter.jsonl.gz"),
        folder=SUITE / "starter",
    script:
        "../../scripts/starter.py"
