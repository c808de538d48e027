"""Tell a form that is a phrase by itself from one inside a longer name or compound."""

import re

from unidiom.text.expressions import HYPHENS
from unidiom.text.languages import Language
from unidiom.text.spans import Context

_JOINED_BEFORE = re.compile(rf"\w[{HYPHENS}]\Z")
_JOINED_AFTER = re.compile(rf"[{HYPHENS}]\w")
_NEXT_WORD = re.compile(r"""["'’”]? (\w+)""")


def is_nested(context: Context, language: Language) -> bool:
    """As in `the Swan Song Hotel`, `an anti-red tape bill` and `a cellular phone store`."""
    is_name = context.expression[1:] != context.expression[1:].lower() and not language.capitalizes_nouns
    is_joined = _JOINED_BEFORE.search(context.before[-2:]) or _JOINED_AFTER.match(context.after)
    following = _NEXT_WORD.match(context.after)
    return bool(is_name or is_joined or (following and _is_noun(following[1], language)))


def _is_noun(word: str, language: Language) -> bool:
    """Of a word that may also be a verb, only the base form counts: `store`, but not `stores`."""
    classes = language.lemmas_by_class(word)
    if word in language.never | language.particles or classes.keys() & {"ADV", "AUX"}:
        return False
    return "NOUN" in classes and word in classes.get("VERB", [word])
