# The experiments on `rewrite`. The tables score the dictionary and the judges that ship with the package.
# A config asks for them with the key `rewriting`, as config/rewriting.yaml does.

JUDGES = {lang: judge_of(lang).model for lang in ("en", "pt", *REWRITING.judges)}
PIE = [JUDGES["en"], REWRITING.encoder, *REWRITING.prompted_models]


use rule embed as score_judge with:
    input:
        unpack(lambda w: DATA.files("magpie") if w.lang == "en" else {}),
        unpack(lambda _: DATA.files("semeval-2a", "dev", "dev-gold")),
        models=lambda w: fetched(JUDGES[w.lang]),
    output:
        out=f"{RUN}/rewriting/judge-{{lang}}.csv",
    log:
        f"{RUN}/rewriting/judge-{{lang}}.log",
    params:
        made=lambda w: job("rewriting.judging.score_judge", JUDGES[w.lang], **w, uses=REWRITING.judged_uses),


use rule score_judge as score_changes with:
    output:
        out=f"{RUN}/rewriting/changes-{{lang}}.csv",
    log:
        f"{RUN}/rewriting/changes-{{lang}}.log",
    params:
        made=lambda w: job("rewriting.changes.score_changes", JUDGES[w.lang], **w, uses=REWRITING.magpie_uses),


use rule embed as score_pie with:
    input:
        unpack(lambda _: DATA.files("pie")),
        models=fetched(*PIE),
    output:
        out=f"{RUN}/rewriting/pie.csv",
    log:
        f"{RUN}/rewriting/pie.log",
    resources:
        **growing(max(14000, CONFIG.model_jobs.mem_mb), CONFIG.model_jobs.minutes),
    params:
        made=lambda _: job("rewriting.pie.score_rewritings", *PIE, **REWRITING.model_dump()),


use rule embed as fit_judge with:
    input:
        unpack(lambda _: DATA.files("magpie") | DATA.files("semeval-2a", "train", "dev")),
        models=lambda w: fetched(REWRITING.judges[w.lang].model),
    output:
        out=f"{RUN}/judges/{{lang}}.json",
    log:
        f"{RUN}/logs/fit_judge-{{lang}}.log",
    params:
        made=lambda w: job(
            "rewriting.fitting.fit_judge", (own := REWRITING.judges[w.lang]).model, **w, **dict(own)
        ),
