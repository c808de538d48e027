# The parsers that ship with `rewrite`. Each reads the encoder of its language's judge.

PARSERS = {
    "en": {"model": "FacebookAI/roberta-base", "layer": 6, "epochs": 22},
    "pt": {"model": "FacebookAI/xlm-roberta-base", "layer": 7, "epochs": 12},
}
# Portuguese is parsed by what its encoder carries over from Spanish and English. The first is also scored.
TREES = {"en": {"EN": "train"}, "pt": {"ES": "dev", "EN": "train"}}


use rule embed as fit_parser with:
    input:
        train=lambda w: [DATA.file(f"parseme/1.1/{name}", split) for name, split in TREES[w.lang].items()],
        test=lambda w: DATA.file(f"parseme/1.1/{next(iter(TREES[w.lang]))}", "test"),
        models=lambda w: fetched(PARSERS[w.lang]["model"]),
    output:
        out=f"{RUN}/parsers/{{lang}}.safetensors",
        scores=f"{RUN}/parsers/{{lang}}.csv",
    log:
        f"{RUN}/logs/fit_parser-{{lang}}.log",
    params:
        made=lambda w: job("parsing.fit_parser", PARSERS[w.lang]["model"], **PARSERS[w.lang]),
