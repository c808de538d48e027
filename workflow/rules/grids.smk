# Each table is one entry here, and one function in experiments/tables that pivots the scores of its cells.
#
# An axis left out of a grid takes the default: the paper's method, with the language's first model, DBSCAN
# and attention, on the first split, under the cap `ablation`. `top` asks for STS with that many paraphrases.

TRAIN, DEV, TEST = map(CONFIG.languages_with, ("train", "dev", "test"))
ENGLISH, POOLED = "en" in TRAIN, grids.pooled(TEST)
EXAMPLES = grid(lang="en", rerank=["none", "attention"])
HAS_EXAMPLES = ENGLISH and not any(sources.scoring(CONFIG, each)["not_run"] for each in EXAMPLES)
REWRITING = CONFIG.rewriting or SimpleNamespace(judges={}, encoder="", prompted_models=[])
ON_THE_PAGE = ("paraphrase_tables", "asmr_tables", "sweep_tables")


def entry(pivot, *parts, when=TEST, under="paraphrase_tables", figure="", inputs=dict, **settings):
    """`parts` are grids. `inputs` gives any other files that the pivot needs, and `settings` go to it too."""
    return SimpleNamespace(**locals())


def asmr(pivot, figure="", **settings):
    """A table over PARSEME's languages. Those whose files are not at hand are `absent`."""
    languages = dict.fromkeys(CONFIG.asmr.languages)
    own = [f"{RUN}/parseme/{name}" for name in languages if name not in DATA.absent]
    files = {"scores": expand("{own}/scores.csv", own=own), "details": expand("{own}/details.json", own=own)}
    if pivot == "taggers":
        files = {"scores": expand("{own}/taggers.csv", own=own)}
    if on_snowclones := pivot in ("table4", "table9"):
        files = {"scores": [f"{RUN}/catchphrase/scores.csv"], "curves": f"{RUN}/catchphrase/curves.json"}
    shared = {"when": on_snowclones or CONFIG.asmr.languages, "under": "asmr_tables", "figure": figure}
    return entry(f"asmr.{pivot}", inputs=files.copy, absent=DATA.absent, **shared, **settings)


def rewriting(pivot, *names):
    files = {"scores": expand(f"{RUN}/rewriting/{{name}}.csv", name=names or pivot)}
    return entry(f"rewriting.{pivot}", when=CONFIG.rewriting, under="rewrite_tables", inputs=files.copy)


def lexicons():
    own = answers({"lang": "en", "cap": "headline"})
    return {"lexicons": [Path(path).with_name("lexicon.jsonl.gz") for path in own]}


def top_threes():
    return {"by_item": paths(rules.score.output.by_item, EXAMPLES)}


CURVE = {"lang": "en", "split": "dev+eval", "cap": "curve"}  # the splits that a small corpus covers best
TABLES = {
    "table1": entry("paraphrasing.table1", grids.sts(POOLED, cap="headline", top=[1, 3])),
    "table2": entry("paraphrasing.table2", grids.sts(TEST, cap="headline", top=[1, 3])),
    "table3": entry("paraphrasing.table3", grids.by_model(CONFIG), when=ENGLISH),
    "table4": entry(
        "paraphrasing.table4",
        grid(method="head word", lang=TRAIN),
        grid(clustering=CONFIG.clustering, lang=TRAIN),
        figure="figure-clustering.png",
        when=TRAIN,
    ),
    "table5": entry(
        "examples.table5",
        inputs=lexicons,
        figure="figure-senses.png",
        when=HAS_EXAMPLES and not CONFIG.rescore_only,
    ),
    "table6": entry(
        "paraphrasing.table6", grids.by_reranking(CONFIG), figure="figure-reranking.png", when=TRAIN
    ),
    "table7": entry(
        "paraphrasing.table7",
        grids.sts(grids.pooled(DEV) + DEV, "dev", rerank=CONFIG.rerank),
        grids.sts(POOLED + TEST, rerank=CONFIG.rerank),
        figure="figure-reranking-sts.png",
    ),
    "table8": entry("examples.table8", grid(lang="en"), inputs=top_threes, when=HAS_EXAMPLES),
    "table9": entry("paraphrasing.table9", radii=grids.radii(CONFIG)),
    "table10": entry(
        "paraphrasing.table10", inputs=lambda: DATA.files("semeval", "train", "dev", "test"), languages=TEST
    ),
    "table-sentences": entry(
        "paraphrasing.sentences",
        grid(**CURVE, rerank=["none", "attention"], max_sentences=sorted(set(CONFIG.curve_sentences))),
        figure="figure-sentences.png",
        when=ENGLISH and CONFIG.curve_sentences,
    ),
    "table-coverage": entry("coverage.by_band", grids.by_coverage(CONFIG), figure="figure-coverage.png"),
    "table-exact": entry("coverage.exact", grids.as_published(), when=ENGLISH and CONFIG.caps.covered),
    "table-claims": entry("own.paired", grids.claims(CONFIG), title="The paper's claims, tested"),
    "table-best": entry("paraphrasing.best", grids.best_beside_paper(CONFIG), figure="figure-best.png"),
    "tuning/table-epsilon": entry("paraphrasing.tuning", grids.radii_on_dev(CONFIG), under="tune", when=DEV),
    "asmr/table4": asmr("table4", "asmr/figure1.png"),
    "asmr/table5": asmr("table5", "asmr/figure2.png"),
    **{f"asmr/{name}": asmr(name) for name in ("table6", "table7", "table9", "table11", "taggers")},
    "asmr/table13": asmr("subsets", number=13, mode="exact"),
    "asmr/table14": asmr("subsets", number=14, mode="fuzzy"),
    "asmr/table15": asmr("subsets", number=15, mode="combined"),
    "rewriting/judge": rewriting("judge", *(f"judge-{lang}" for lang in REWRITING.judges)),
    "rewriting/magpie": rewriting("magpie", "changes-en"),
    "rewriting/semeval": rewriting("semeval", "changes-pt"),
    "rewriting/pie": rewriting("pie"),
}

OWN = {"under": "sweep_tables", "when": True}
for name, axes in CONFIG.sweeps.items():
    with refusing(f"config: sweeps.{name}: "):
        rows = grids.sweep(CONFIG, axes)
    TABLES[f"sweep-{name}"] = entry("own.sweep", rows, **OWN, figure=f"sweep-{name}.png", axes=list(axes))
for name, axes in CONFIG.comparisons.items():
    with refusing(f"config: comparisons.{name}: "):
        rows = list(grids.comparison(CONFIG, axes))
    TABLES[f"comparison-{name}"] = entry("own.paired", rows, **OWN, title=f"The comparison {name}")
for name, own in CONFIG.benchmarks.items():
    rows, figure = grids.benchmark(CONFIG, name), f"benchmark-{name}.png"
    TABLES[f"benchmark-{name}"] = entry("own.benchmark", rows, **OWN, figure=figure, gold=own.gold)

with refusing("config: tables: "):
    for name in set(CONFIG.tables or ()) - set(TABLES):
        raise UnidiomError(unknown("table", name, TABLES))
WANTED = [name for name in TABLES if TABLES[name].when and (CONFIG.tables is None or name in CONFIG.tables)]
FIGURES = {own.figure: name for name, own in TABLES.items() if own.figure}


def names_under(*targets):
    if "rewrite_tables" in targets and not CONFIG.rewriting:
        raise UnidiomError("this config has no key rewriting; add --configfile config/rewriting.yaml")
    return [name for name in WANTED if TABLES[name].under in targets]


def table_files(*names):
    figures = [figure for figure, name in FIGURES.items() if name in names]
    files = expand(rules.table.output, table=names) + expand(rules.figure.output, figure=figures)
    return [*files, rules.submission.output.out] if "table1" in names else files


@cache
def rows_of(name):
    if name not in WANTED:
        raise UnidiomError(f"this config has no {name}: its tables or its languages leave it out")
    return sources.with_outside(CONFIG, (each for own in TABLES[name].parts for each in own))


def table_inputs(name):
    scores = paths(rules.score.output.out, rows_of(name))
    return {"scores": scores, "published": str(SUITE / "config/published.csv")} | TABLES[name].inputs()


def table_job(function, name):
    own, rows = TABLES[name], rows_of(name)
    settings = {
        "name": name,
        "figure": own.figure,
        "rows": rows,
        "caveats": DATA.caveats(rows),
        **own.settings,
    }
    return job(f"publishing.{function}", pivot=job(f"tables.{own.pivot}"), **settings)


def scores_so_far():
    for name in WANTED:
        with suppress(UnidiomError):  # the data of a table that nobody asked for need not be here
            yield from filter(os.path.exists, table_inputs(name)["scores"])
