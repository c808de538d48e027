"""Compare rewritings of PIE's sentences with the plain versions that people wrote."""

from collections.abc import Mapping, Sequence
from typing import Any

from unidiom.evaluate.bootstrap import percentage
from unidiom.evaluate.pie import Pair, read_pie
from unidiom.evaluate.sampling import part_of, sample
from unidiom.evaluate.sari import sari
from unidiom.experiments.scores import row_of, write_scores
from unidiom.lm.caches import model_cache
from unidiom.lm.hub import short_name
from unidiom.lm.precision import fastest_precision
from unidiom.lm.sentences import SentenceEncoder
from unidiom.rewrite.documents.edits import applied
from unidiom.rewrite.rewriter import Rewriter

_INSTRUCTION = (
    "Rewrite the user's sentence with its idioms put in plain words. Change nothing else. "
    "Answer with the sentence alone."
)
_EXAMPLES = {
    "She was over the moon about her new job.": "She was delighted about her new job.",
    "After two losses, they threw in the towel.": "After two losses, they gave up.",
}


def prompted_rewritings(model: str, sentences: Sequence[str]) -> list[str]:
    """The obvious alternative to `rewrite`: ask an instruction-tuned model."""
    from unidiom.lm.instructed import InstructedModel

    return InstructedModel(model)(_INSTRUCTION, _EXAMPLES, sentences)


def _remembered_rewritings(model: str, sentences: Sequence[str]) -> list[str]:
    """They cost more than the rest of the table, and no change to `rewrite` alters them."""
    precisions = {model: fastest_precision()}
    cache = model_cache("rewritings", "unidiom.lm.instructed", precisions, _INSTRUCTION, _EXAMPLES)
    if (texts := cache.get(sentences)) is None:
        cache.put(sentences, texts := prompted_rewritings(model, sentences))
    return texts


def score_rewritings(out: str, pie: str, encoder: str, seed: int, made: Mapping[str, Any]) -> None:
    """A prompted model rewrites only the first few pairs."""
    chosen = sample(
        (pair for pair in read_pie(pie) if part_of(pair.idiom) == "test"), made["pie_pairs"], seed
    )
    found = Rewriter().changes((pair.text for pair in chosen), quotations=False)
    changes = [(pair.text, [c for c in own if c.edits]) for pair, own in zip(chosen, found, strict=True)]
    systems = {
        "Unchanged (control)": [pair.text for pair in chosen],
        "Idiom deleted (control)": [pair.without_idiom for pair in chosen],
        "What rewrite changes, deleted (control)": [
            " ".join(applied(text, ((*span, "") for change in own for span in change.spans)).split())
            for text, own in changes
        ],
        "rewrite": [
            applied(text, (edit for change in own for edit in change.edits)) for text, own in changes
        ],
    }
    embed = SentenceEncoder(encoder)
    rows = _rows(chosen, systems, embed, seed)
    for model in made["prompted_models"]:
        few = chosen[: made["prompted_pairs"]]
        texts = _remembered_rewritings(model, [pair.text for pair in few])
        rows += _rows(few, {f"{short_name(model)}, prompted (control)": texts} | systems, embed, seed)
    write_scores(out, rows, benchmark="pie", split="test", lang="en")


def _rows(
    pairs: Sequence[Pair], systems: Mapping[str, Sequence[str]], embed: SentenceEncoder, seed: int
) -> list[dict[str, Any]]:
    idioms, plain = [pair.idiom for pair in pairs], embed([pair.plain for pair in pairs])
    scores = {}
    for method, texts in systems.items():
        own = list(zip(pairs, texts, strict=False))
        values: dict[str, Sequence[float]] = {
            "Sentences changed": [text != pair.text for pair, text in own],
            "SARI": [sari(pair.text, text, pair.plain) / 100 for pair, text in own],
            "Similarity": list((embed([text for _, text in own]) * plain).sum(1)),
        }
        scores[method] = {measure: percentage(each, idioms, seed) for measure, each in values.items()}
    for method, of_rival in list(scores.items()):
        if method != "rewrite":
            leads = {f"Lead in {m}": scores["rewrite"][m] - of_rival[m] for m in ("SARI", "Similarity")}
            scores[method] |= leads
    settings = {"pairs": len(pairs), "encoder": short_name(embed.name), "seed": seed}
    return [
        row_of(method, measure, score, **settings) | {"pairs": len(pairs)}
        for method, own in scores.items()
        for measure, score in own.items()
    ]
