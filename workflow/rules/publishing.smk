# How a table's rule is declared, and the files that have readable names.

import time
from dataclasses import dataclass

from unidiom.experiments import publishing
from unidiom.experiments.cells import model_work
from unidiom.experiments.design import slug
from unidiom.store.digests import file_digest, source_digest

RECEIPTS = Path(RUN, ".receipts")
# Snakemake judges by time. So a file whose receipt is not of this config gets an input that is always newer.
NOW = ".snakemake/now"
if workflow.is_main_process:
    write_text(NOW, str(time.time()))


@dataclass
class Declared:
    targets: set
    inputs: dict
    arguments: dict
    digest: str


TABLES = {}  # every table's name; None for one that the config leaves out


def unless_current(name, current):
    return {"outdated": [] if publishing.is_current(RECEIPTS / f"{name}.json", current) else NOW}


def text_of(value):
    return (" ".join(map(str, value)) if isinstance(value, list) else str(value)) or "none"


def declare(name, pivot, *grids, under="paraphrase_tables", inputs=dict, when=True, **options):
    """The inputs of a table: the scores of each condition in `grids`, and any other `inputs`.

    `pivot` makes the table from these and the `options`. `under` is the target that it belongs to.
    """
    TABLES[name] = None
    if when and (CONFIG.tables is None or name in CONFIG.tables):
        with refusing(f"config: {name}: " * name.startswith(("sweep-", "benchmark-"))):
            conditions = [condition for each in grids for condition in each]
            files = {"scores": [file_of("score", design.scores(**each)) for each in conditions], **inputs()}
        labels = [{f"asked_{axis}": text_of(value) for axis, value in each.items()} for each in conditions]
        arguments = {"labels": labels, "is_sample": CONFIG.data == "sample", **options}
        sources = source_digest("unidiom.experiments.publishing", pivot.__module__), file_digest(
            publishing.PUBLISHED
        )
        stamps = [
            file_digest(Path(path)) for path in flatten([*files.values()]) if not path.startswith(str(WORK))
        ]
        targets = {under, *["all_tables"] * (under in ("paraphrase_tables", "asmr_tables", "sweep_tables"))}
        current = digest(files, stamps, arguments, sources)
        TABLES[name] = Declared(targets, files, {"pivot": pivot, **arguments}, current)
    return lambda wildcards: inputs_of(name)


def inputs_of(name):
    with refusing():
        if not (table := TABLES.get(name)):
            raise UnidiomError(f"this config has no {name}: its tables or its languages leave it out")
    sources = {key: source(path) for key, path in table.inputs.items() if isinstance(path, str)}
    return table.inputs | sources | unless_current(name, table.digest)


def files_of(name, *others):
    """A table in each format, its figure or other file, and its receipt."""
    files = expand(f"{RUN}/tables/{{name}}.{{format}}", name=name, format=["csv", "md", "tex"])
    return [*files, *(f"{RUN}/tables/{other}" for other in others), f"{RECEIPTS}/{name}.json"]


def write_table(output):
    *files, receipt = output
    name = Path(receipt).relative_to(RECEIPTS).as_posix().removesuffix(".json")
    publishing.write_table(files, name, **TABLES[name].inputs, **TABLES[name].arguments)
    write_json(receipt, {"digest": TABLES[name].digest, "files": files})


def names_under(target):
    return [name for name, table in TABLES.items() if table and target in table.targets]


@cache
def outputs_of(name):
    """A table's files, and the name of its rule."""
    for rule in workflow.rules:
        if files_of(name)[0] in rule.output:
            return [*map(str, rule.output)], rule.name
    return files_of(name, f"{name}.png"), None


def tables_of(target):
    return [path for name in names_under(target) for path in outputs_of(name)[0]]


@cache
def wanted_tables():
    """Those that the command line asks for, by a target or by a file."""
    asked = {os.path.relpath(target) for target in workflow.dag_settings.targets} or {"all_tables"}
    if asked & {"page", "all_scores", *rules.page.output, *rules.all_scores.output}:
        asked.add("all_tables")
    declared = {name: table for name, table in TABLES.items() if table}
    return [
        name for name, table in declared.items() if asked & {*table.targets, *flatten([*outputs_of(name)])}
    ]


@cache
def wanted_work():
    """The cells behind the wanted tables, which may share jobs."""
    files = flatten([[*TABLES[name].inputs.values()] for name in wanted_tables()])
    records = (design.known.get(Path(path).stem.rpartition("-")[2]) for path in files)
    return list(dict.fromkeys(each for named in records for each in model_work(named)))


def settle():
    """What can be known only once every table is declared."""
    with refusing():
        for name in set(CONFIG.tables or ()) - set(TABLES):
            raise UnidiomError(f"config: tables: {unknown('table', name, TABLES)}")
        SCANS.update(design.scans())
        if IS_LIVE:
            write_json(PINS, design.pins)
    # `use rule` does not inherit `localrule`.
    workflow.localrules(*filter(None, (outputs_of(name)[1] for name in TABLES)))


# The rule of every sweep and benchmark. The papers' tables take it over, with inputs of their own.
rule table:
    input:
        unpack(lambda wildcards: inputs_of(wildcards.table)),
    output:
        files_of("{table}", "{table}.png"),
    wildcard_constraints:
        table="(sweep|benchmark)-[^/]+",
    localrule: True
    run:
        write_table(output)


@cache
def score_files():
    """Those of the wanted tables, and those of the config's other tables that are already there."""
    files = ((name, path) for name, table in TABLES.items() if table for path in table.inputs["scores"])
    return sorted({path for name, path in files if name in wanted_tables() or os.path.exists(path)})


def summary_digest():
    return digest(
        score_files(), CONFIG.model_dump(mode="json"), source_digest("unidiom.experiments.publishing")
    )


rule all_scores:
    input:
        unpack(lambda wildcards: unless_current(".scores", summary_digest())),
        scores=lambda wildcards: score_files(),
    output:
        scores=f"{RUN}/scores.csv",
        config=f"{RUN}/config.yaml",
        receipt=f"{RECEIPTS}/.scores.json",
    localrule: True
    run:
        publishing.remove_others(RECEIPTS, [name for name, table in TABLES.items() if table])
        publishing.write_all_scores(output.scores, input.scores)
        write_text(output.config, CONFIG.as_yaml())
        write_json(output.receipt, {"digest": summary_digest()})


config["page"] = f"{RUN}/tables.html"  # the report's template sees only the config


report: "../report/workflow.rst"


def page_digest():
    return digest([TABLES[name].digest for name in names_under("all_tables")])


rule page:
    input:
        unpack(lambda wildcards: unless_current(".page", page_digest())),
        tables=lambda wildcards: [files_of(name)[1] for name in names_under("all_tables")],
    output:
        page=report(config["page"], category="Tables and figures"),
        receipt=f"{RECEIPTS}/.page.json",
    localrule: True
    run:
        publishing.write_page(output.page, input.tables)
        write_json(output.receipt, {"digest": page_digest()})


def cell_of(wildcards):
    """The scores of the cell that a readable path names, at the cap of the ablations."""
    asked = dict(wildcards.items())
    with refusing():
        names = [*CONFIG.models.get(asked["lang"], ()), *CONFIG.compared_models, *CONFIG.generative_models]
        models = {slug(design.label(name)): name for name in names}
        if asked["model"] not in models:
            raise UnidiomError(unknown("model", asked["model"], models))
        scores = design.scores(**asked | {"model": models[asked["model"]]})
        if any(cell.contexts.digest not in SCANS for cell in scores.answers):
            raise UnidiomError(
                f"no table of this config uses {asked['split']} in {asked['lang']}; add a sweep"
            )
    return file_of("score", scores)


rule cell:
    input:
        NOW,
        scores=cell_of,
    output:
        f"{RUN}/cells/{CELL}/scores.csv",
    wildcard_constraints:
        method="|".join(METHOD_NAMES),
    localrule: True
    run:
        publishing.write_all_scores(output[0], [input.scores])
