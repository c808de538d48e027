# The ASMR paper's experiments. Candidates are scored once, and thresholds are swept over the stored scores.

from unidiom.experiments.tables import asmr

PARSEME = "results/work/parseme/{release}/{lang}"


rule snowclones:
    input:
        unpack(data_files),
    output:
        scores="results/work/catchphrase/scores-{digest}.csv",
        curves="results/work/catchphrase/curves-{digest}.json",
    log:
        LOGS + "/snowclones/{digest}.log",
    conda:
        ENVIRONMENT
    resources:
        **growing(2000),
    script:
        "../../scripts/snowclones.py"


def parseme(release, lang, with_encoder=False):
    files, encoders = design.data.parseme(f"{release}/{lang}"), [CONFIG.asmr.encoder] * with_encoder
    return design.reading(
        "asmr.parseme", files, {"seed": CONFIG.seed}, filter(None, encoders), release=release, lang=lang
    )


def candidates_of(wildcards):
    return file_of("candidates", parseme(wildcards.release, wildcards.lang))


rule candidates:
    input:
        unpack(data_files),
    output:
        candidates=PARSEME + "/candidates-{digest}.json",
    log:
        LOGS + "/candidates/{release}-{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    resources:
        **growing(4000),
    params:
        seed=CONFIG.seed,
    script:
        "../../scripts/candidates.py"


rule semantic:
    input:
        candidates=candidates_of,
        models=lambda wildcards: models_of(record(wildcards)),
    output:
        cosines=PARSEME + "/semantic-{digest}.json",
    log:
        LOGS + "/semantic/{release}-{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    threads: model_threads
    resources:
        **MODEL_RESOURCES,
    params:
        encoder=lambda wildcards: CONFIG.asmr.encoder,
    script:
        "../../scripts/semantic.py"


rule thresholds:
    input:
        unpack(data_files),
        candidates=candidates_of,
        semantics=[rules.semantic.output.cosines] if CONFIG.asmr.encoder else [],
    output:
        scores=PARSEME + "/scores-{digest}.csv",
        details=PARSEME + "/details-{digest}.json",
    log:
        LOGS + "/thresholds/{release}-{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    resources:
        **growing(4000),
    params:
        release="{release}",
        lang="{lang}",
        seed=CONFIG.seed,
        encoder=lambda wildcards: short_name(CONFIG.asmr.encoder or ""),
    script:
        "../../scripts/thresholds.py"


rule taggers:
    input:
        unpack(data_files),
    output:
        scores=PARSEME + "/taggers-{digest}.csv",
    log:
        LOGS + "/taggers/{release}-{lang}-{digest}.log",
    conda:
        ENVIRONMENT
    resources:
        **growing(4000),
    params:
        release="{release}",
        lang="{lang}",
    script:
        "../../scripts/taggers.py"


def on_catchphrase(name, pivot, *others):
    def inputs():
        scored = design.reading("asmr.snowclones", design.data.files("catchphrase"), {})
        return {"scores": [file_of("snowclones", scored)]} | {
            key: file_of("snowclones", scored, 1) for key in others
        }

    return unpack(declare(f"asmr/{name}", pivot, under="asmr_tables", inputs=inputs))


def on_parseme(name, pivot, rule="thresholds", outputs=("scores",), **options):
    """A table over the config's languages. Those whose files are not at hand are `absent`."""
    languages, absent = list(dict.fromkeys(CONFIG.asmr.languages)), []

    def inputs():
        absent.extend(language for language in languages if not design.data.parseme(language))
        names = [language.split("/") for language in languages if language not in absent]
        corpora = [(parseme(*name), parseme(*name, True))[rule == "thresholds"] for name in names]
        return {
            key: [file_of(rule, each, ("scores", "details").index(key)) for each in corpora]
            for key in outputs
        }

    return unpack(
        declare(
            f"asmr/{name}",
            pivot,
            under="asmr_tables",
            inputs=inputs,
            when=languages,
            absent=absent,
            **options,
        )
    )


use rule table as asmr_table4 with:
    input:
        on_catchphrase("table4", asmr.table4, "curves"),
    output:
        files_of("asmr/table4", "asmr/figure1.png"),


use rule table as asmr_table9 with:
    input:
        on_catchphrase("table9", asmr.table9),
    output:
        files_of("asmr/table9"),


use rule table as asmr_table5 with:
    input:
        on_parseme("table5", asmr.table5, outputs=("scores", "details")),
    output:
        files_of("asmr/table5", "asmr/figure2.png"),


use rule table as asmr_table6 with:
    input:
        on_parseme("table6", asmr.table6),
    output:
        files_of("asmr/table6"),


use rule table as asmr_table7 with:
    input:
        on_parseme("table7", asmr.table7, outputs=("details",)),
    output:
        files_of("asmr/table7"),


use rule table as asmr_table11 with:
    input:
        on_parseme("table11", asmr.table11),
    output:
        files_of("asmr/table11"),


use rule table as asmr_table13 with:
    input:
        on_parseme("table13", asmr.subsets, number=13, mode="exact"),
    output:
        files_of("asmr/table13"),


use rule table as asmr_table14 with:
    input:
        on_parseme("table14", asmr.subsets, number=14, mode="fuzzy"),
    output:
        files_of("asmr/table14"),


use rule table as asmr_table15 with:
    input:
        on_parseme("table15", asmr.subsets, number=15, mode="combined"),
    output:
        files_of("asmr/table15"),


use rule table as asmr_taggers with:
    input:
        on_parseme("taggers", asmr.taggers, rule="taggers"),
    output:
        files_of("asmr/taggers"),
