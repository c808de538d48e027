# Files to ship with the package. These rules always run; the cache skips what is unchanged.

from unidiom.experiments.fitting import NEAR_MISS_ENCODER
from unidiom.rewrite.starter import SETTINGS as STARTER


def fetched(names):
    return [file_of("fetch_model", design.model(name)) for name in names]


def fitted_on():
    """`best` in each language that has a dev split and a definer."""
    with refusing():
        if not (settings := [design.settings(lang, "best") for lang in DEV if CONFIG.definers.get(lang)]):
            raise UnidiomError("best_weights fits with a definer and without; name one under definers")
    return settings


def fitting_inputs(wildcards):
    models = [name for own in fitted_on() for name in (own.model, *CONFIG.definers[own.lang])]
    with refusing():
        return {
            "pairs": [design.data.file("semeval", split).path for split in ("dev", "eval")],
            **{own.lang: paths(design.data.shards(own.lang)) for own in fitted_on()},
            "models": fetched([*models, NEAR_MISS_ENCODER]),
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
        settings=lambda wildcards: fitted_on(),
        compare=lambda wildcards: {lang: names[1:] for lang, names in CONFIG.definers.items()},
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
