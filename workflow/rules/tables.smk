# The paraphrasing experiments. A table lists its cells as grids, and names the function that pivots their
# scores. An axis left out takes the default: the paper's method, with the language's first model, DBSCAN and
# attention, on SemEval's first split, under the cap `ablation`. `top` asks for STS with that many paraphrases.

from unidiom.experiments.paraphrasing.controls import STS_CONTROLS
from unidiom.experiments.tables import examples, own, paraphrasing
from unidiom.paraphrase.parts import active_parts

TRAIN, DEV, TEST = (CONFIG.languages_with(split) for split in ("train", "dev", "test"))
ENGLISH = [lang for lang in TRAIN if lang == "en"]


def pooled(languages):
    return ["+".join(languages)] * bool(languages)


def sts(languages, **axes):
    """The controls, and the paper's method with one paraphrase and with three."""
    shared = {"lang": languages, "split": "test", "cap": "headline"}
    return grid(**shared, method=STS_CONTROLS, top=1) + grid(**shared, top=[1, 3])


def submission():
    systems = [design.similarities(lang=lang, split="test", cap="headline") for lang in TEST]
    answers = answers_of(each for each in systems if not each.cell.not_run)
    return {"pairs": design.data.file("semeval", "test").path, "similarities": answers}


use rule table as table1 with:
    input:
        unpack(declare("table1", paraphrasing.table1, sts(pooled(TEST)), inputs=submission, when=TEST)),
    output:
        files_of("table1", "submission.csv"),


use rule table as table2 with:
    input:
        unpack(declare("table2", paraphrasing.table2, sts(TEST), when=TEST)),
    output:
        files_of("table2"),


def masked_systems(names):
    """SpanBERT was trained to recover spans."""
    return [
        {"model": name, "rerank": "span" if "spanbert" in name.lower() else "attention"} for name in names
    ]


# The English systems besides the first model.
MASKED = masked_systems([*CONFIG.models["en"][1:], *CONFIG.compared_models] if ENGLISH else [])
GENERATIVE = grid(model=CONFIG.generative_models, rerank=["none", "span"])


def first_alike(cap, *others):
    """Caps that are equal share a name, so that their rows stand together."""
    return next(name for name in (*others, cap) if CONFIG.caps.named(name) == CONFIG.caps.named(cap))


def comparisons():
    """P@k on train and STS on test. Each cap has the first model and the controls, on its own pairs."""
    systems = {"headline": []}
    systems.setdefault(first_alike("comparison", "headline"), []).extend(MASKED)
    slow = GENERATIVE + [{"method": "few-shot"}] * bool(CONFIG.fewshot)
    systems.setdefault(first_alike("generators", "headline", "comparison"), []).extend(slow)
    for cap, own in systems.items():
        tasks = [{"lang": "en", "cap": cap}, {"lang": "en", "cap": cap, "split": "test", "top": 3}]
        yield [tasks[0] | {"method": "head word"}, *grid(**tasks[1], method=STS_CONTROLS)]
        yield [task | system for system in ({}, *own) for task in tasks]
        yield [tasks[0] | {"rerank": "none"}] * (cap == "headline")


use rule table as table3 with:
    input:
        unpack(declare("table3", paraphrasing.table3, *comparisons(), when=ENGLISH)),
    output:
        files_of("table3"),


use rule table as table4 with:
    input:
        unpack(
            declare(
                "table4",
                paraphrasing.table4,
                grid(method="head word", lang=TRAIN),
                grid(clustering=CONFIG.clustering, lang=TRAIN),
                when=TRAIN,
            )
        ),
    output:
        files_of("table4", "figure-clustering.png"),


def senses():
    return {"predictions": file_of("predictions", design.cell("en", cap="headline"))}


HAS_EXAMPLES = ENGLISH and not is_missing_folder(CONFIG.models["en"][0])


use rule table as table5 with:
    input:
        unpack(declare("table5", examples.table5, inputs=senses, when=HAS_EXAMPLES)),
    output:
        files_of("table5", "figure-senses.png"),


def compared_rerankings():
    """Table 3's other models, without and with their reranking."""
    for name, systems in ("comparison", masked_systems(CONFIG.compared_models)), ("generators", GENERATIVE):
        shared = {"lang": "en", "cap": first_alike(name, "ablation", "comparison")}
        for system in (each for each in systems if each["rerank"] != "none"):
            yield grid(**shared, model=system["model"], rerank=["none", system["rerank"]]) * bool(ENGLISH)


use rule table as table6 with:
    input:
        unpack(
            declare(
                "table6",
                paraphrasing.table6,
                grid(method="head word", lang=TRAIN),
                *(grid(lang=lang, model=CONFIG.models[lang], rerank=CONFIG.rerank) for lang in TRAIN),
                *compared_rerankings(),
                when=TRAIN,
            )
        ),
    output:
        files_of("table6", "figure-reranking.png"),


def rerankings(split, languages):
    shared = {"lang": pooled(languages) * (len(languages) > 1) + languages, "split": split, "top": 3}
    return grid(method=STS_CONTROLS, **shared) + grid(rerank=CONFIG.rerank, **shared)


use rule table as table7 with:
    input:
        unpack(
            declare(
                "table7", paraphrasing.table7, rerankings("dev", DEV), rerankings("test", TEST), when=TEST
            )
        ),
    output:
        files_of("table7", "figure-reranking-sts.png"),


def top_threes():
    cells = [design.cell("en", rerank=mode) for mode in ("none", "attention")]
    return {"gold": file_of("gold", cells[0].gold), "predictions": answers_of(cells)}


use rule table as table8 with:
    input:
        unpack(declare("table8", examples.table8, inputs=top_threes, when=HAS_EXAMPLES)),
    output:
        files_of("table8"),


def systems_of(lang):
    """Each of a language's models, with its usual reranking."""
    systems = grid(model=CONFIG.models[lang]) + (MASKED + GENERATIVE) * (lang == "en")
    return {design.label(system["model"]): system for system in systems}


with refusing():
    RADII = {
        name: design.settings(lang, **system).epsilon
        for lang in TEST
        for name, system in systems_of(lang).items()
    }


use rule table as table9 with:
    input:
        unpack(declare("table9", paraphrasing.table9, radii=RADII, when=TEST)),
    output:
        files_of("table9"),


def splits():
    return {split: design.data.file("semeval", split).path for split in ("train", "dev", "test")}


use rule table as table10 with:
    input:
        unpack(declare("table10", paraphrasing.table10, inputs=splits, languages=TEST, when=TEST)),
    output:
        files_of("table10"),


# On dev and eval, which a small corpus covers best.
use rule table as table_sentences with:
    input:
        unpack(
            declare(
                "table-sentences",
                paraphrasing.sentences,
                grid(
                    lang="en",
                    split="dev+eval",
                    cap="curve",
                    rerank=["none", "attention"],
                    max_sentences=sorted(set(CONFIG.curve_sentences)),
                ),
                when=ENGLISH and CONFIG.curve_sentences,
            )
        ),
    output:
        files_of("table-sentences", "figure-sentences.png"),


use rule table as table_claims with:
    input:
        unpack(
            declare(
                "table-claims",
                paraphrasing.claims,
                grid(lang=pooled(TRAIN), versus=[{"clustering": "none"}] * ("none" in CONFIG.clustering)),
                grid(
                    lang=pooled(TEST),
                    split="test",
                    top=3,
                    versus=[{"rerank": mode} for mode in ("random", "none") if mode in CONFIG.rerank],
                ),
                grid(
                    lang=pooled(TEST),
                    split="test",
                    cap="headline",
                    top=3,
                    versus=[{"top": 1}, {"method": "deleted"}],
                ),
                when=TEST,
            )
        ),
    output:
        files_of("table-claims"),


def best_beside_paper(lang):
    shared = {"lang": lang, "cap": "headline" if lang == "en" else "ablation"}
    parts = {"lang": lang, "cap": "best" if lang == "en" else "ablation", "method": "best"}
    definers = CONFIG.definers.get(lang, [])
    return [
        *grid(**shared, method="head word"),
        *grid(**shared, method=STS_CONTROLS, split="test", top=3),
        *grid(**shared, method=["paper", "best"]),
        *grid(**shared, method=["paper", "best"], split="test", top=3),
        *grid(**shared, only=["new", "unseen"] * (lang == "en"), method=["paper", "best"]),
        *grid(**parts, without=["", *active_parts(lang, bool(definers))]),
        *grid(**parts, definer=definers[1:]),
    ]


use rule table as table_best with:
    input:
        unpack(declare("table-best", paraphrasing.best, *map(best_beside_paper, TEST), when=TEST)),
    output:
        files_of("table-best", "figure-best.png"),


use rule table as tune with:
    input:
        unpack(
            declare(
                "tuning/table-epsilon",
                paraphrasing.tuning,
                *(
                    grid(lang=lang, split="dev", top=3, **system, epsilon=sorted(set(CONFIG.tune_epsilon)))
                    for lang in DEV
                    for system in systems_of(lang).values()
                ),
                under="tune",
                when=DEV,
            )
        ),
    output:
        files_of("tuning/table-epsilon"),


for name, axes in CONFIG.sweeps.items():
    with refusing(f"config: sweeps.{name}: "):
        conditions = design.sweep(axes)
    declare(f"sweep-{name}", own.sweep, conditions, under="sweep_tables", sweep=name, axes=list(axes))

for name, benchmark in CONFIG.benchmarks.items():
    shared = {"benchmark": name, "lang": benchmark.lang, "cap": "none"}
    systems = grid(**shared, model=CONFIG.models[benchmark.lang], method=["paper", "best"])
    declare(
        f"benchmark-{name}",
        own.benchmark,
        grid(**shared, method="head word"),
        systems,
        under="sweep_tables",
        benchmark=name,
    )
