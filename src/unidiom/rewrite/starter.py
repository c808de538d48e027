"""An example of a lexicon, with literal senses too, built from the sentences in starter/."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from unidiom.corpus.sampling import Sample
from unidiom.errors import UnidiomError
from unidiom.find.finder import Finder
from unidiom.lm.models import Models
from unidiom.paraphrase.building import build_entries, context_vectors
from unidiom.paraphrase.lexicon import Lexicon, check_destination
from unidiom.paraphrase.records import Sense
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import distinct_forms, read_expressions
from unidiom.text.reading import TextFile
from unidiom.text.spans import Context

MODEL = "FacebookAI/roberta-base"
# An idiom's own words are just what its paraphrase must avoid.
SETTINGS = Settings.of(
    model=MODEL,
    method="best",
    clustering="none",
    definer="",
    without=("kept-words", "variety"),
)

Uses = dict[str, list[Context]]  # by form


def read_uses(path: Path, forms: list[str]) -> Uses:
    """A sentence belongs to the longest expression in it."""
    finder, file = Finder(forms), TextFile(path)
    uses: Uses = {form: [] for form in forms}
    for line in file:
        if not line.text.strip():
            continue
        if not (matches := finder(line.text)):
            raise file.error(line.number, "it holds none of the listed expressions; list one or remove it")
        match = max(matches, key=lambda match: (match.kind == "verbatim", len(match.text)))
        uses[match.seed].append(match.context)
    return uses


def build_starter(out: Path, folder: str | Path) -> None:
    """`folder` holds expressions.txt, and sentences that use them in idiomatic.txt and literal.txt."""
    check_destination(out)
    forms = distinct_forms(read_expressions(Path(folder, "expressions.txt")))
    idiomatic, literal = (read_uses(Path(folder, name), forms) for name in ("idiomatic.txt", "literal.txt"))
    if unused := [form for form in forms if not idiomatic[form]]:
        raise UnidiomError(f"{Path(folder, 'idiomatic.txt')} has no sentence with {unused[0]!r}; add some")
    models = Models.of(SETTINGS, cached=True)
    samples = [(form, Sample(tuple(idiomatic[form]))) for form in forms]
    entries = {}
    for entry in build_entries(samples, SETTINGS, models):
        senses = [replace(entry.senses[0], examples=tuple(use.text for use in idiomatic[entry.form]))]
        if contexts := literal[entry.form]:
            texts = tuple(use.text for use in contexts)
            centroid = context_vectors(models, contexts, SETTINGS).mean(0).astype(np.float16)
            senses.append(Sense(centroid, (), texts, len(texts), literal=True))
            models.engine.memo.release()
        entries[entry.form] = replace(entry, senses=tuple(senses))
    Lexicon(SETTINGS, entries).save(out)
