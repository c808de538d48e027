"""`build`, `paraphrase` and `show`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from unidiom.cli.options import Device, Encoding, Json, print_json
from unidiom.errors import UnidiomError, unknown
from unidiom.progress import log

if TYPE_CHECKING:
    from unidiom.paraphrase.paraphraser import Result

Lang = Annotated[str | None, Option(help="Language code, such as en, pt or gl.", show_default="en")]
Model = Annotated[
    str | None,
    Option(help="A masked LM or T5: Hugging Face name or folder.", show_default="by language"),
]
Method = Annotated[str | None, Option(help="best or paper.", show_default="best")]
Definer = Annotated[
    str | None,
    Option(
        help="A causal LM that best asks for definitions, or '' for none.",
        show_default="by language",
    ),
]
Engine = Annotated[str | None, Option(help="fast or exact.", show_default="fast")]

_ROWS_AT_ONCE = 256


def build(
    expressions: Annotated[Path, Argument(help="A file with one expression a line.")],
    corpus: Annotated[list[Path], Option(help="A shard, folder or glob. Repeat for more.")],
    out: Annotated[Path, Option(help="The lexicon file to write.")],
    lang: Lang = None,
    model: Model = None,
    method: Method = None,
    clustering: Annotated[
        str | None, Option(help="none, kmeans-K, xmeans or dbscan.", show_default="dbscan")
    ] = None,
    epsilon: Annotated[float | None, Option(help="DBSCAN's radius.", show_default="by model")] = None,
    rerank: Annotated[
        str | None, Option(help="none, random, attention or span.", show_default="attention")
    ] = None,
    engine: Engine = None,
    max_sentences: Annotated[int | None, Option(help="For each expression.", show_default="300")] = None,
    keep_all: Annotated[bool, Option("--keep-all", help="Turn the collection filters off.")] = False,
    unit: Annotated[
        str | None, Option(help="A context is a sentence or a line.", show_default="sentence")
    ] = None,
    field: Annotated[
        str | None, Option(help="Field of JSON Lines or Parquet shards.", show_default="text or content")
    ] = None,
    seed: Annotated[int, Option(help="Seeds sampling, clustering and random reranking.")] = 0,
    encoding: Encoding = None,
    device: Device = "auto",
    definer: Definer = None,
    precision: Annotated[str | None, Option(help="auto, float32 or bfloat16.", show_default="auto")] = None,
    candidates: Annotated[int | None, Option(help="Of each length, for paper.", show_default="10")] = None,
    hidden_words: Annotated[int | None, Option(help="To rerank by, for paper.", show_default="5")] = None,
    min_edit_distance: Annotated[
        float | None, Option(help="Drop a candidate this close to the expression.", show_default="0.2")
    ] = None,
    min_to_cluster: Annotated[
        int | None, Option(help="A form with fewer contexts has one sense.", show_default="0")
    ] = None,
    min_to_rerank: Annotated[
        int | None, Option(help="A sense with fewer contexts is not reranked.", show_default="0")
    ] = None,
) -> None:
    """Learn the senses and paraphrases of expressions from a corpus."""
    from unidiom.paraphrase.lexicon import check_destination
    from unidiom.paraphrase.paraphraser import Paraphraser
    from unidiom.text.expressions import read_expressions

    check_destination(out)
    paraphraser = Paraphraser.build(
        read_expressions(expressions, encoding, lang or "en"),
        corpus,
        device=device,
        lang=lang,
        model=model,
        method=method,
        definer=definer,
        clustering=clustering,
        epsilon=epsilon,
        rerank=rerank,
        engine=engine,
        max_sentences=max_sentences,
        keep_all=keep_all,
        unit=unit,
        field=field,
        seed=seed,
        rerank_seed=seed,
        encoding=encoding,
        precision=precision,
        candidates=candidates,
        hidden_words=hidden_words,
        min_edit_distance=min_edit_distance,
        min_to_cluster=min_to_cluster,
        min_to_rerank=min_to_rerank,
    )
    paraphraser.save(out)
    entries, missing = paraphraser.lexicon.entries.values(), len(paraphraser.lexicon.missing)
    sentences, relaxed = sum(entry.sentences for entry in entries), sum(entry.relaxed for entry in entries)
    log.info(
        f"wrote {len(entries)} expression(s) from {sentences} sentence(s) to {out}; "
        f"filters relaxed for {relaxed}, no sentences for {missing}"
    )


def paraphrase(
    sentence: Annotated[str | None, Argument(help="The sentence that holds the expression.")] = None,
    expression: Annotated[str | None, Option(help="The expression, as the sentence has it.")] = None,
    rows: Annotated[
        Path | None, Option("--input", help="A CSV file with columns sentence and expression.")
    ] = None,
    lexicon: Annotated[Path | None, Option(help="A lexicon from `unidiom build`.")] = None,
    lang: Lang = None,
    model: Model = None,
    method: Method = None,
    engine: Engine = None,
    top: Annotated[int, Option(min=1, help="How many paraphrases to print.")] = 10,
    as_json: Json = False,
    encoding: Encoding = None,
    device: Device = "auto",
    definer: Definer = None,
) -> None:
    """Put an expression in plain words, in the sense that its sentence gives it."""
    from unidiom.paraphrase.paraphraser import Paraphraser

    if rows and sentence is None and expression is None:
        pairs = _read_pairs(rows, encoding)
    elif sentence is not None and expression is not None and not rows:
        pairs = [(sentence, expression)]
    else:
        raise UnidiomError("give either a sentence and --expression, or --input")
    asked = {"lang": lang, "model": model, "method": method, "definer": definer, "engine": engine}
    paraphraser = Paraphraser.load(lexicon, device=device) if lexicon else Paraphraser(device=device, **asked)
    for name, value in asked.items():
        if lexicon and value not in (None, used := getattr(paraphraser.lexicon.settings, name)):
            log.warning("%s was built with --%s %s, so --%s %s is ignored", lexicon, name, used, name, value)
    for start in range(0, len(pairs), _ROWS_AT_ONCE):
        for result in paraphraser.many(pairs[start : start + _ROWS_AT_ONCE]):
            _print_result(result, top, as_json, with_sentence=bool(rows))


def _read_pairs(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    """Check every row first, so that a bad one leaves no partial output."""
    from unidiom.text.expressions import locate
    from unidiom.text.rows import read_rows

    pairs = []
    for row in read_rows(path, ["sentence", "expression"], encoding):
        try:
            locate(row["sentence"], row["expression"])
        except UnidiomError as error:
            raise row.error(str(error)) from None
        pairs.append((row["sentence"], row["expression"]))
    return pairs


def _print_result(result: "Result", top: int, as_json: bool, with_sentence: bool) -> None:
    context, paraphrases = result.context, result.paraphrases[:top]
    if as_json:
        place = {"expression": context.expression, "start": context.start, "end": context.end}
        print_json({**place, "sense": result.sense, "paraphrases": [*map(asdict, paraphrases)]})
        return
    if with_sentence:
        print(f"{context.before}[{context.expression}]{context.after}")
    for paraphrase in paraphrases:
        print(f"{paraphrase.score:7.2f}  {paraphrase.text}")


def show(
    lexicon: Annotated[Path, Argument(help="A lexicon from `unidiom build`.")],
    expression: Annotated[str | None, Argument(help="Leave it out to list the whole lexicon.")] = None,
    plot: Annotated[Path | None, Option(help="Draw the expression's senses to this image file.")] = None,
    top: Annotated[int, Option(min=1, help="How many paraphrases to print for each sense.")] = 5,
    examples: Annotated[int, Option(min=0, help="How many sentences to print for each sense.")] = 3,
) -> None:
    """Print an expression's senses, paraphrases and examples."""
    from unidiom.paraphrase.lexicon import Lexicon
    from unidiom.paraphrase.sense_map import draw_senses
    from unidiom.store.atomic import write_figure
    from unidiom.text.expressions import normal_form

    loaded = Lexicon.load(lexicon)
    if expression is None:
        if plot:
            raise UnidiomError("--plot draws one expression; name it after the lexicon")
        print(loaded.settings.describe())
        for form, entry in loaded.entries.items():
            print(f"{form}: {' | '.join(p.text for sense in entry.senses for p in sense.paraphrases[:1])}")
        for form in loaded.missing:
            print(f"{form}: (not in the corpus)")
        return
    if (form := normal_form(expression, loaded.settings.lang)) not in loaded.entries:
        raise UnidiomError(f"{lexicon}: {unknown('expression', expression, loaded.entries)}")
    entry = loaded.entries[form]
    if plot:
        write_figure(plot, draw_senses(entry))
    print(f"{form}: {len(entry.senses)} sense(s) from {entry.sentences} sentence(s)")
    for number, sense in enumerate(entry.senses, 1):
        print(f"\n{number}. {sense.meaning(top)}  ({sense.size} sentence(s))")
        for example in sense.examples[:examples]:
            print(f"     {example}")
        if more := sense.examples[examples:]:
            print(f"     ... and {len(more)} more; --examples {len(sense.examples)} prints them")
