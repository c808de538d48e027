"""Changes that come from a table, to test documents without a model."""

import re

from unidiom.rewrite.documents.document import Change
from unidiom.rewrite.documents.edits import edits_between
from unidiom.rewrite.documents.formats import parsed

WORDINGS = {
    "threw in the towel": "quit",
    "a piece of cake": "an easy task",
    "red tape": "bureaucracy",
    "threw Ann under the bus": "betrayed Ann",
    "star turn": "*the* best | act",
    "top dog": "# 1",
}


def changes(text):
    uses = re.finditer("|".join(WORDINGS).replace(" ", r"[\s-]"), text)
    for use in uses:
        headword = re.sub(r"[\s-]", " ", use[0])
        plain = WORDINGS[headword]
        edits = edits_between(use[0], plain, use.start())
        yield Change(use[0], (use.span(),), plain, 1.0, headword, edits, plain, use.end())


def findings(source, format="markdown", gloss=False):
    document = parsed(source, format)
    return list(document.findings([list(changes(text)) for text in document.prose(gloss)], gloss))


def revised(source, format="markdown", gloss=False):
    return parsed(source, format).revised(findings(source, format, gloss))
