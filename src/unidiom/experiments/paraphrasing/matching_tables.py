"""Tables 3, 4 and 6, and the curve over corpus size: P@k on the gold paraphrases."""

from collections.abc import Iterator

from unidiom.experiments.paraphrasing import published
from unidiom.experiments.paraphrasing.grid import Grid, Scope, System
from unidiom.experiments.paraphrasing.layout import (
    HEAD_CONTROL,
    NONE_PUBLISHED,
    STS_CONTROLS,
    models_note,
    plan_scores,
    precision_row,
)
from unidiom.experiments.paraphrasing.measures import HEAD_WORD, Place
from unidiom.lm.hub import short_name

_COLUMNS = ("Parameters (M)", "P@1", "P@5", "P@10", "STS")


def compared_systems(grid: Grid) -> list[System]:
    """The English systems of Table 3, besides the first model."""
    config = grid.config
    masked = [*config.models["en"][1:], *config.compared_models]
    return [
        # SpanBERT was trained to recover spans, not single words.
        *(
            System(model=name, rerank="span" if "spanbert" in name.lower() else "attention")
            for name in masked
        ),
        *(System(model=name, rerank=mode) for name in config.generative_models for mode in ("none", "span")),
    ]


def _model_row(grid: Grid, name: str, system: System, cap: str, part: str) -> Iterator[Place]:
    mode = "few-shot" if system.method == "few-shot" else system.rerank
    row, train = [part, short_name(name), mode], Scope("en", "train", cap)
    theirs = published.TABLE_3.get((short_name(name), mode), (None,) * len(_COLUMNS))
    parameters = grid.matching(system, [train], "parameters")
    yield {"row": row, "column": _COLUMNS[0], "measure": parameters, "published": theirs[0]}
    yield from precision_row(grid, row, system, train, theirs[1:])
    sts = grid.sts(system, [Scope("en", "test", cap)], "All")
    yield {"row": row, "column": "STS", "measure": sts, "published": theirs[-1]}


def _with_controls(grid: Grid, cap: str, part: str) -> Iterator[Place]:
    base = grid.config.models["en"][0]
    yield from _model_row(grid, base, System(), cap, part)
    yield from precision_row(grid, [part, HEAD_CONTROL, ""], System(HEAD_WORD), Scope("en", "train", cap))
    for name, control in STS_CONTROLS.items():
        measure = grid.sts(control, [Scope("en", "test", cap)], "All")
        yield {"row": [part, name, ""], "column": "STS", "measure": measure}


def table3(grid: Grid) -> None:
    if "en" not in grid.config.languages:
        return
    caps, fewshot = grid.config.caps, grid.config.fewshot
    places = list(_with_controls(grid, "headline", "headline"))
    # Leaving reranking out costs no model pass, so it is shown on all the pairs.
    base = short_name(grid.config.models["en"][0])
    theirs = (
        published.TABLE_6[0, "none"]["en"] if (base, "attention") in published.TABLE_3 else NONE_PUBLISHED
    )
    row, scope = ["headline", base, "none"], Scope("en", "train", "headline")
    places += precision_row(grid, row, System(rerank="none"), scope, theirs)
    part = "headline" if caps.comparison == caps.headline else "comparison"
    if part != "headline":
        places += _with_controls(grid, "comparison", part)
    for system in dict.fromkeys(compared_systems(grid)):
        places += _model_row(grid, str(system.model), system, "comparison", part)
    if fewshot:
        places += _model_row(grid, fewshot.model, System("few-shot"), "comparison", part)
    shown = {tuple(place["row"][1:]) for place in places}
    places += [
        {"row": ["", *key], "column": column, "published": figure, "not_run": "the config lacks this model"}
        for key, figures in published.TABLE_3.items()
        for column, figure in zip(_COLUMNS, figures, strict=True)
        if key not in shown and figure is not None
    ]
    note = (
        f"P@k is on the train split. STS is ρ × 100 over all rows of the test split, by ave3, scored by "
        f"{grid.encoder_name('en')}. Rows with the same cap share their pairs. At most "
        f"{grid.config.collection.max_sentences} contexts a form, against the paper's 300 web paragraphs."
    )
    title = "Table 3. English paraphrasing and STS, by model"
    plan_scores(grid, "table3", title, ["Cap", "Model", "Reranking"], places=places, notes=[note])


def _ablation_row(
    grid: Grid, row: list[str], systems: dict[str, System], figures: dict[str, published.Figures]
) -> Iterator[Place]:
    for lang in grid.languages("train"):
        if lang in systems:
            scope = Scope(lang, "train", "ablation")
            yield from precision_row(
                grid, row, systems[lang], scope, figures.get(lang, NONE_PUBLISHED), f"{lang.upper()} "
            )


def table4(grid: Grid) -> None:
    if not (languages := grid.languages("train")):
        return
    rows = {
        HEAD_CONTROL: System(HEAD_WORD),
        **{name: System(clustering=name) for name in grid.config.clustering},
    }
    places = [
        place
        for name, system in rows.items()
        for place in _ablation_row(
            grid, [name], dict.fromkeys(languages, system), published.TABLE_4.get(name, {})
        )
    ]
    plan_scores(
        grid,
        "table4",
        "Table 4. Paraphrasing with each kind of clustering",
        ["Clustering"],
        places=places,
        notes=[models_note(grid, languages), published.MODELS],
        figures={"figure-clustering": "intervals"},
    )


def table6(grid: Grid) -> None:
    if not (languages := grid.languages("train")):
        return
    config = grid.config
    places = list(_ablation_row(grid, [HEAD_CONTROL, ""], dict.fromkeys(languages, System(HEAD_WORD)), {}))
    for index in range(max(len(config.models[lang]) for lang in languages)):
        models = {lang: config.models[lang][index] for lang in languages if index < len(config.models[lang])}
        label = " / ".join(dict.fromkeys(map(short_name, models.values())))
        for mode in dict.fromkeys(config.rerank):
            systems: dict[str, System] = {
                lang: System(model=name, rerank=mode) for lang, name in models.items()
            }
            places += _ablation_row(grid, [label, mode], systems, published.TABLE_6.get((index, mode), {}))
    notes = [
        f"Random is the mean over {len(config.rerank_seeds)} seed(s). "
        f"At most {config.collection.max_sentences} contexts a form.",
        "The published figures come from BERT (EN) and BERTimbau (PT), with 300 web paragraphs a form: "
        "base beside the first model here, and large beside the second.",
    ]
    plan_scores(
        grid,
        "table6",
        "Table 6. Paraphrasing with each kind of reranking",
        ["Model", "Reranking"],
        places=places,
        notes=notes,
        figures={"figure-reranking": "intervals"},
    )


def sentence_curve(grid: Grid) -> None:
    """On dev and eval, which a small corpus covers best."""
    if "en" not in grid.config.languages or not grid.config.curve_sentences:
        return
    scope = Scope("en", "dev+eval", "curve")
    places = [
        place
        for mode in ("none", "attention")
        for count in sorted(set(grid.config.curve_sentences))
        for place in precision_row(grid, [mode, str(count)], System(rerank=mode, sentences=count), scope)
    ]
    plan_scores(
        grid,
        "table-sentences",
        "English P@k against sentences an expression",
        ["Reranking", "Sentences"],
        places=places,
        notes=[
            f"{short_name(grid.config.models['en'][0])}. Eval's pairs are told apart by reconstructed gold."
        ],
        figures={"figure-sentences": "curves"},
    )
