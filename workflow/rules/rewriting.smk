# The experiments on `rewrite`. The tables score the dictionary and the judges that ship with the package;
# `judges` fits those again. A config asks for them with the key `rewriting`, as config/rewriting.yaml does.

from unidiom.experiments.tables import rewriting
from unidiom.rewrite.judge import Judge
from unidiom.rewrite.languages import rules_of

REWRITING = CONFIG.rewriting
JUDGED = REWRITING.judges if REWRITING else {}


def rewriting_job(module, datasets, models, **settings):
    """`datasets` names the data set of each file."""
    files = {name: design.data.file(dataset, name) for name, dataset in datasets.items()}
    wildcards = {"lang": settings.get("lang", "en")}
    return design.reading(f"rewriting.{module}", files, settings | {"seed": CONFIG.seed}, models, **wildcards)


def shipped_model(lang):
    return Judge.load(rules_of(lang).judge).model


rule fit_judge:
    input:
        unpack(data_files),
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        "results/work/rewriting/{lang}/judge-{digest}.json",
    log:
        LOGS + "/fit_judge/{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/fit_judge.py"


def fitting(lang):
    datasets = {"magpie": "magpie", "train": "semeval-2a"}
    return rewriting_job("fitting", datasets, [JUDGED[lang].model], lang=lang, **JUDGED[lang].model_dump())


with refusing():
    FITTED = {lang: file_of("fit_judge", fitting(lang)) for lang in JUDGED}


rule judge:
    input:
        NOW,
        fitted=lambda wildcards: FITTED[wildcards.lang],
    output:
        f"{RUN}/judges/{{lang}}.json",
    localrule: True
    run:
        write_json(output[0], read_json(input.fitted))


rule score_judge:
    input:
        unpack(data_files),
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        "results/work/rewriting/{lang}/judge-scores-{digest}.csv",
    log:
        LOGS + "/score_judge/{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/score_judge.py"


rule score_magpie:
    input:
        unpack(data_files),
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        "results/work/rewriting/{lang}/magpie-scores-{digest}.csv",
    log:
        LOGS + "/score_magpie/{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/score_magpie.py"


rule prompt_on_pie:
    input:
        unpack(data_files),
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        "results/work/rewriting/{lang}/pie-prompted-{digest}.json",
    log:
        LOGS + "/prompt_on_pie/{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES | growing(max(14000, CONFIG.model_jobs.mem_mb), CONFIG.model_jobs.minutes),
    params:
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/prompt_on_pie.py"


rule score_pie:
    input:
        unpack(data_files),
        prompted=lambda wildcards: record(wildcards).settings["prompted"],
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        "results/work/rewriting/{lang}/pie-scores-{digest}.csv",
    log:
        LOGS + "/score_pie/{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        settings=lambda wildcards: record(wildcards).settings,
    script:
        "../../scripts/score_pie.py"


def judge_scores():
    for lang in JUDGED:
        datasets = {"dev": "semeval-2a", "dev-gold": "semeval-2a"} | (
            {"magpie": "magpie"} if lang == "en" else {}
        )
        job = rewriting_job("judging", datasets, [shipped_model(lang)], lang=lang, uses=REWRITING.judged_uses)
        yield file_of("score_judge", job)


def magpie_scores():
    job = rewriting_job("magpie", {"magpie": "magpie"}, [shipped_model("en")], uses=REWRITING.magpie_uses)
    yield file_of("score_magpie", job)


def pie_scores():
    few = min(REWRITING.prompted_pairs, REWRITING.pie_pairs or REWRITING.prompted_pairs)
    prompted = [
        file_of("prompt_on_pie", rewriting_job("prompting", {"pie": "pie"}, [model], model=model, pairs=few))
        for model in REWRITING.prompted_models
    ]
    settings = {"prompted": prompted, "pairs": REWRITING.pie_pairs, "encoder": REWRITING.encoder}
    job = rewriting_job("pie", {"pie": "pie"}, [shipped_model("en"), REWRITING.encoder], **settings)
    yield file_of("score_pie", job)


def on_rewriting(name, pivot, scores):
    inputs = lambda: {"scores": list(scores())}
    return unpack(declare(f"rewriting/{name}", pivot, under="rewrite_tables", inputs=inputs, when=REWRITING))


use rule table as rewriting_judge with:
    input:
        on_rewriting("judge", rewriting.judge, judge_scores),
    output:
        files_of("rewriting/judge"),


use rule table as rewriting_magpie with:
    input:
        on_rewriting("magpie", rewriting.magpie, magpie_scores),
    output:
        files_of("rewriting/magpie"),


use rule table as rewriting_pie with:
    input:
        on_rewriting("pie", rewriting.pie, pie_scores),
    output:
        files_of("rewriting/pie"),


def if_configured(files):
    with refusing():
        if not REWRITING:
            raise UnidiomError("this config has no key rewriting; add --configfile config/rewriting.yaml")
    return files
