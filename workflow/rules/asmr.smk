# The ASMR paper's experiments. Candidates are scored once, and thresholds are swept over the stored scores.

PARSEME = f"{RUN}/parseme/{{release}}/{{lang}}"


use rule scan as snowclones with:
    input:
        unpack(lambda _: DATA.files("catchphrase")),
    output:
        out=f"{RUN}/catchphrase/scores.csv",
        curves=f"{RUN}/catchphrase/curves.json",
    log:
        f"{RUN}/catchphrase/snowclones.log",
    params:
        made=lambda _: job("asmr.snowclones.score_snowclones"),


use rule scan as candidates with:
    input:
        unpack(lambda w: DATA.parseme(w.release, w.lang)),
    output:
        out=f"{PARSEME}/candidates.json",
    log:
        f"{PARSEME}/candidates.log",
    resources:
        **growing(4000),
    params:
        made=lambda _: job("asmr.parseme.score_candidates"),


use rule embed as semantic with:
    input:
        candidates=rules.candidates.output.out,
        models=fetched(CONFIG.asmr.encoder),
    output:
        out=f"{PARSEME}/semantic.json",
    log:
        f"{PARSEME}/semantic.log",
    params:
        made=lambda _: job("asmr.parseme.score_semantics", CONFIG.asmr.encoder, encoder=CONFIG.asmr.encoder),


use rule candidates as thresholds with:
    input:
        unpack(lambda w: DATA.parseme(w.release, w.lang)),
        candidates=rules.candidates.output.out,
        semantics=[rules.semantic.output.out] if CONFIG.asmr.encoder else [],
    output:
        out=f"{PARSEME}/scores.csv",
        details=f"{PARSEME}/details.json",
    log:
        f"{PARSEME}/thresholds.log",
    params:
        made=lambda w: job("asmr.parseme.sweep_thresholds", **w, encoder=CONFIG.asmr.encoder),


use rule candidates as taggers with:
    output:
        out=f"{PARSEME}/taggers.csv",
    log:
        f"{PARSEME}/taggers.log",
    params:
        made=lambda w: job("asmr.parseme.run_taggers", **w),
