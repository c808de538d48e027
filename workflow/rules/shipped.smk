# Files to ship with the package: the weights of `best`, and the starter lexicon.

from unidiom.experiments.fitting import NEAR_MISS_ENCODER
from unidiom.rewrite.starter import MODEL as STARTER

FITTED = [lang for lang in DEV if CONFIG.definers.get(lang)]
BEST = [CONFIG.settings(lang, "best").model_dump() for lang in FITTED]
OTHERS = {lang: grids.best_with_other_models(CONFIG, lang) for lang in FITTED}
FITTING = {own[key] for own in BEST + sum(OTHERS.values(), []) for key in ("model", "definer")}
FITTING = [NEAR_MISS_ENCODER, *sorted(FITTING)]


use rule embed as best_weights with:
    input:
        unpack(lambda _: DATA.files("semeval", "dev", "eval")),
        unpack(lambda _: {lang: list(DATA.shards(lang).values()) for lang in FITTED}),
        models=fetched(*FITTING),
    output:
        out=f"{RUN}/best/weights.json",
        validation=f"{RUN}/best/cross-validation.txt",
    log:
        f"{RUN}/logs/best_weights.log",
    params:
        made=lambda _: job("fitting.fit_weights", *FITTING, chosen=BEST, others=OTHERS),


use rule embed as starter with:
    input:
        sentences=sorted(SUITE.glob("starter/*.txt")),
        models=fetched(STARTER),
    output:
        out="results/starter.jsonl.gz",
    log:
        "results/logs/starter.log",
    params:
        made=lambda _: recipe("rewrite.starter.build_starter", [STARTER], folder=str(SUITE / "starter")),
