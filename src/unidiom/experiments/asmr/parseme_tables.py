"""Tables 5 to 7, 11 and 13 to 15, and Figure 2: identifying PARSEME's expressions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean, pstdev
from typing import Any

from unidiom.experiments.asmr.published import read_published
from unidiom.experiments.figures import new_figure
from unidiom.experiments.table import Cell, Table, distinct, signature
from unidiom.store.atomic import read_json

SUBSET_TABLES = {"exact": 13, "fuzzy": 14, "combined": 15}

_MODES = tuple(SUBSET_TABLES)
_LAYERS = ("token", "tag", "lemma", "semantic")
_SUBSETS = ("token", "continuous", "discontinuous", "seen", "unseen", "variant", "identical")
_MISSING = "its files are not at hand; unpack the release, and add --config parseme=FOLDER"
_RUNS = "A figure is the mean, on test, of the 10 settings that were best on dev."
_NO_GAPS = "Fuzzy matching takes in the words of a gap, as the paper defines it, so it predicts no gaps."

Measure = Callable[[dict], float | None]  # from a language's stored results


class _Results:
    """Each language's stored sweep; None for one that was not run."""

    def __init__(self, sweeps: dict[str, str | None], published: str, settings: dict[str, Any]) -> None:
        self.languages = {language: read_json(path) if path else None for language, path in sweeps.items()}
        self.run = {language: stored for language, stored in self.languages.items() if stored}
        self.published = partial(read_published, published)
        self.settings = settings

    def cells(self, columns: dict[str, Measure], printed: dict[str, list], **settings: Any) -> Iterator[Cell]:
        """A row for each language. `printed` has the published rows, in the order of `columns`."""
        for language, stored in self.languages.items():
            row = printed.get(language.partition("/")[2], [None] * len(columns))
            signed = signature(parseme=language, **self.settings | settings)
            for (column, measure), published in zip(columns.items(), row, strict=True):
                value, not_run = (measure(stored), "") if stored else (None, _MISSING)
                yield Cell((language,), column, value, published=published, signature=signed, not_run=not_run)

    def mean(
        self, row: str, column: str, measure: Measure, published: float | None, among: Sequence[str] = ()
    ) -> Cell:
        names = among or list(self.run)
        values = [value for name in names if (value := measure(self.run[name])) is not None]
        signed = signature(parseme=",".join(names), **self.settings)
        mean = fmean(values) if values else None
        return Cell(
            (row,), column, mean, published=published, signature=signed, not_run=_MISSING * (not names)
        )

    def means(self, columns: dict[str, Measure], printed: dict[str, list]) -> list[Cell]:
        pairs = zip(columns.items(), printed["Mean"], strict=True)
        return [self.mean("Mean", column, measure, published) for (column, measure), published in pairs]

    @property
    def notes(self) -> list[str]:
        def lacking(split: str) -> list[str]:
            return [language for language, stored in self.run.items() if split not in stored["splits"]]

        notes = []
        if lacking("train"):
            notes.append(f"No train file, so dev stands in for it: {', '.join(lacking('train'))}.")
        if held_out := distinct(lacking("dev") + lacking("train")):
            notes.append(f"Tuned on a seeded fifth of the training sentences: {', '.join(held_out)}.")
        if not self.settings["encoder"]:
            notes.append("No semantic layer: the config names no encoder.")
        return notes

    @property
    def caveats(self) -> list[str]:
        if len(self.run) == 26 and all(language.startswith("1.3/") for language in self.run):
            return self.notes
        context = (
            "The paper used release 1.3, and its means are over 26 languages: its figures are context only."
        )
        return [*self.notes, context]


def _over_runs(mode: str, subset: str, score: str = "F", summary: Callable = fmean) -> Measure:
    return lambda stored: summary([run[subset][score] for run in stored["modes"][mode]["runs"]])


def overall(**shared: Any) -> Table:
    results = _Results(**shared)
    columns = {f"{mode} {score}": _over_runs(mode, "mwe", score) for mode in _MODES for score in "RPF"}
    columns["Seen2Seen F"] = lambda stored: None
    spreads = {f"{mode} SD of F": _over_runs(mode, "mwe", summary=pstdev) for mode in _MODES}
    printed = results.published(5)
    return Table(
        "Table 5. MWE-based scores on PARSEME's test sets",
        ("Language",),
        [*results.cells(columns, printed), *results.means(columns, printed), *results.cells(spreads, {})],
        notes=[_RUNS, *results.caveats],
        figures={"figure2": partial(_draw_thresholds, results)} if results.run else {},
    )


def _draw_thresholds(results: _Results, table: Table) -> Any:
    runs = [
        (setting, 100 * f)
        for stored in results.run.values()
        for setting, f in stored["modes"]["exact"]["dev"]
    ]
    layers, levels = _LAYERS[: len(runs[0][0])], sorted({level for setting, _ in runs for level in setting})
    title = "Figure 2. F of exact matching on dev, over all languages and settings, by each layer's threshold"
    figure, (axes,) = new_figure(Table(title, (), []), 1, 3.6)
    figure.set_figwidth(9)
    for layer, name in enumerate(layers):
        # No score exceeds 1, so a setting in which another layer asks for that would add only a zero.
        fair = [(setting[layer], f) for setting, f in runs if 1 not in setting[:layer] + setting[layer + 1 :]]
        places = [layer * (len(levels) + 1) + step for step in range(len(levels))]
        boxes = [[f for own, f in fair if own == level] for level in levels]
        axes.boxplot(boxes, positions=places, widths=0.7, tick_labels=list(map(str, levels)))
        axes.text(fmean(places), 1.02, name, ha="center", transform=axes.get_xaxis_transform())
    axes.set(xlabel="Threshold, with the other layers' under 1", ylabel="F")
    axes.grid(axis="y", alpha=0.3)
    return figure


def subsets(mode: str, **shared: Any) -> Table:
    results = _Results(**shared)
    columns = {_subset_name(subset): _over_runs(mode, subset) for subset in _SUBSETS}
    printed = results.published(SUBSET_TABLES[mode])
    return Table(
        f"Table {SUBSET_TABLES[mode]}. F on each subset of PARSEME's test sets, with {mode} matching",
        ("Language",),
        [*results.cells(columns, printed, mode=mode), *results.means(columns, printed)],
        notes=[_RUNS, *[_NO_GAPS] * (mode == "fuzzy"), *results.caveats],
    )


def _subset_name(subset: str) -> str:
    return "Token-based" if subset == "token" else subset.capitalize()


def subset_means(**shared: Any) -> Table:
    results = _Results(**shared)
    printed = {mode: results.published(number)["Mean"] for mode, number in SUBSET_TABLES.items()}
    printed["exact"][_SUBSETS.index("unseen")] = 0.9  # the paper's Table 13 says 0.8
    return Table(
        "Table 6. Mean F over the languages, on each subset of PARSEME's test sets",
        ("Subset",),
        [
            results.mean(_subset_name(subset), mode, _over_runs(mode, subset), printed[mode][place])
            for place, subset in enumerate(_SUBSETS)
            for mode in _MODES
        ],
        notes=[_RUNS, _NO_GAPS, *results.caveats],
    )


def best_thresholds(**shared: Any) -> Table:
    def threshold(mode: str, layer: int, stored: dict) -> float | None:
        best, _ = stored["modes"][mode]["dev"][0]
        return best[layer] if layer < len(best) else None

    results = _Results(**shared)
    columns: dict[str, Measure] = {
        f"{mode} {name}": partial(threshold, mode, layer)
        for mode in _MODES
        for layer, name in enumerate(_LAYERS)
    }
    return Table(
        "Table 11. The best thresholds on dev",
        ("Language",),
        list(results.cells(columns, results.published(11))),
        notes=["Of settings that tie, the one with the lowest thresholds is shown.", *results.caveats],
    )


def examples(**shared: Any) -> Table:
    results, cells = _Results(**shared), []
    for language, stored in results.run.items():
        signed = signature(parseme=language, mode="combined", **results.settings)
        for example in stored["examples"]:
            row = (language, example["seed"], example["text"])
            values = dict(zip(_LAYERS, example["scores"], strict=False), mean=fmean(example["scores"]))
            cells.append(Cell(row, "Subset", example["subset"], signature=signed))
            cells += [Cell(row, name.capitalize(), value, signature=signed) for name, value in values.items()]
    cells += [
        Cell((name, "", ""), "Subset", not_run=_MISSING)
        for name in results.languages
        if name not in results.run
    ]
    return Table(
        "Table 7. Ranked candidates of combined matching, as in the paper's Tables 7, 8 and 12",
        ("Language", "Seed", "Candidate"),
        cells,
        notes=[
            "Each language's seed is the one that finds the most differently worded test expressions.",
            "A candidate's subset is that of its best-scoring occurrence. None is shown "
            "that scores 0.1 or less on the token, tag or lemma layer.",
        ],
        digits=2,
    )


def past_the_paper(taggers: dict[str, str | None], **shared: Any) -> Table:
    def measure(method: str, subset: str, score: str) -> Measure:
        return lambda stored: stored["taggers"][method][subset][score]

    results = _Results(**shared)
    notes = [note for note in results.notes if "semantic" not in note]
    results.settings = {}  # `unidiom tag` runs with its defaults
    for language, stored in results.run.items():
        stored["taggers"] = read_json(str(taggers[language]))
    columns = {f"{method} F": measure(method, "mwe", "F") for method in ("asmr", "lookup", "best")}
    columns |= {f"best {score}": measure("best", "mwe", score) for score in "PR"}
    columns |= {f"best {subset} F": measure("best", subset, "F") for subset in ("seen", "unseen")}
    groups = {"Mean": list(results.run)}
    trained = [language for language, stored in results.run.items() if "train" in stored["splits"]]
    if 0 < len(trained) < len(results.run):
        groups["Mean of those with a train file"] = trained
    means = [
        results.mean(row, *column, None, among) for row, among in groups.items() for column in columns.items()
    ]
    return Table(
        "Past the paper: the MWE-based scores of unidiom tag on PARSEME's test sets",
        ("Language",),
        [*results.cells(columns, {}), *means],
        notes=[
            "best learns from the training sentences alone. asmr (exact matching, no semantic layer) "
            "and lookup also choose their settings on dev.",
            *notes,
        ],
    )
