# Files to ship with the package: the weights of `best`, and the starter lexicon.

from unidiom.experiments.fitting import NEAR_MISS_ENCODER
from unidiom.lm.hub import is_missing_folder
from unidiom.rewrite.starter import MODEL as STARTER

DEFINERS = {lang: CONFIG.definers[lang] for lang in DEV if CONFIG.definers.get(lang)}


def other_models(lang):
    masked = {*CONFIG.models[lang], *(CONFIG.compared_models if lang == "en" else [])}
    masked -= {CONFIG.settings(lang, "best").model, *filter(is_missing_folder, masked)}
    return grid(model=sorted(masked)) + grid(definer=DEFINERS[lang][1:])


BEST = [CONFIG.settings(lang, "best").model_dump() for lang in DEFINERS]
OTHERS = {k: [CONFIG.settings(k, "best", **own).model_dump() for own in other_models(k)] for k in DEFINERS}
FITTING = {own[key] for own in BEST + sum(OTHERS.values(), []) for key in ("model", "definer")}
FITTING = [NEAR_MISS_ENCODER, *sorted(FITTING)]


use rule embed as best_weights with:
    input:
        unpack(lambda _: DATA.files("semeval", "dev", "eval")),
        unpack(lambda _: {lang: list(DATA.shards(lang).values()) for lang in DEFINERS}),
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
