# Every table is a pivot of some cells' scores. grids.smk says which.


use rule gold as table with:
    input:
        unpack(lambda w: table_inputs(w.table)),
    output:
        **{ending: f"{RUN}/tables/{{table}}.{ending}" for ending in ("csv", "md", "tex")},
    log:
        f"{RUN}/logs/tables/{{table}}.log",
    wildcard_constraints:
        table="|".join(map(re.escape, TABLES)),
    params:
        made=lambda w: table_job("write_table", w.table),


use rule gold as figure with:
    input:
        unpack(lambda w: table_inputs(FIGURES[w.figure])),
    output:
        out=f"{RUN}/tables/{{figure}}",
    log:
        f"{RUN}/logs/tables/{{figure}}.log",
    wildcard_constraints:
        figure="|".join(map(re.escape, FIGURES)),
    params:
        made=lambda w: table_job("draw", FIGURES[w.figure]),


use rule gold as submission with:
    input:
        pairs=lambda _: DATA.file("semeval", "test"),
        similarities=lambda _: answers({"lang": POOLED[0], "split": "test", "cap": "headline", "top": 3}),
    output:
        out=f"{RUN}/tables/submission.csv",
    log:
        f"{RUN}/logs/submission.log",
    params:
        made=lambda _: job("paraphrasing.similarity.write_submission"),


use rule gold as all_scores with:
    input:
        scores=lambda _: flatten([table_inputs(name)["scores"] for name in names_under(*ON_THE_PAGE)]),
    output:
        out=f"{RUN}/scores.csv",
        merged=f"{RUN}/config.yaml",
    log:
        f"{RUN}/logs/all_scores.log",
    params:
        made=lambda _: job("publishing.write_all_scores", config=as_yaml(CONFIG)),


use rule gold as page with:
    input:
        tables=lambda _: table_files(*names_under(*ON_THE_PAGE)),
    output:
        out=report(f"{RUN}/tables.html", category="Tables and figures"),
    log:
        f"{RUN}/logs/page.log",
    params:
        made=lambda _: job("publishing.write_page"),


config["page"] = f"{RUN}/tables.html"  # the report's template sees only the config


report: "../report/workflow.rst"
