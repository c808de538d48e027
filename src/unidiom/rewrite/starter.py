"""The English lexicon that ships with the package, and how it is built from the sentences in starter/."""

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
from unidiom.rewrite.sites import site_of
from unidiom.text.expressions import distinct_forms, read_expressions
from unidiom.text.reading import TextFile
from unidiom.text.spans import Context

STARTER = Path(__file__).with_name("starter.jsonl.gz")
MODEL = "FacebookAI/roberta-base"
# An idiom's own words, and words like them, are just what its paraphrase must avoid.
SETTINGS = Settings.of(
    model=MODEL,
    method="best",
    clustering="none",
    definer="",
    without=("kept-words", "pairs", "similarity", "variety"),
)

Uses = dict[str, list[tuple[str, Context]]]  # by form: each sentence as written, and as the models read it


def read_uses(path: Path, forms: list[str]) -> Uses:
    """A sentence belongs to the longest expression in it."""
    finder, file = Finder(forms), TextFile(path)
    uses: Uses = {form: [] for form in forms}
    for line in file:
        if not line.text.strip():
            continue
        sites = [site for match in finder(line.text) if (site := site_of(match, "en"))]
        if not sites:
            raise file.error(line.number, "it holds none of the listed expressions; list one or remove it")
        site = max(sites, key=lambda site: (site.match.kind == "verbatim", len(site.match.text)))
        uses[site.match.seed].append((line.text, site.sentence))
    return uses


def build_starter(out: Path, folder: str | Path) -> None:
    """`folder` holds expressions.txt, and sentences that use them in idiomatic.txt and literal.txt."""
    check_destination(out)
    forms = distinct_forms(read_expressions(Path(folder, "expressions.txt")))
    idiomatic, literal = (read_uses(Path(folder, name), forms) for name in ("idiomatic.txt", "literal.txt"))
    if unused := [form for form in forms if not idiomatic[form]]:
        raise UnidiomError(f"{Path(folder, 'idiomatic.txt')} has no sentence with {unused[0]!r}; add some")
    models = Models(SETTINGS.model, SETTINGS.engine, cached=True)
    samples = [(form, Sample(tuple(context for _, context in idiomatic[form]))) for form in forms]
    entries = {}
    for entry in build_entries(samples, SETTINGS, models):
        senses = [replace(entry.senses[0], examples=tuple(text for text, _ in idiomatic[entry.form]))]
        if literal[entry.form]:
            texts, contexts = zip(*literal[entry.form], strict=True)
            centroid = context_vectors(models, contexts, SETTINGS).mean(0).astype(np.float16)
            senses.append(Sense(centroid, (), texts, len(texts), literal=True))
            models.engine.memo.release()
        entries[entry.form] = replace(entry, senses=tuple(senses))
    Lexicon(SETTINGS, entries).save(out)
