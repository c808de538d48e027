"""What a directive holds, by its name. reStructuredText and MyST share the names."""

import re
from enum import Enum, auto

CALLOUT = "note|tip|important|warning|caution|info|danger|hint|attention|error|notice|security|deprecated"
# What follows the name on its line is prose too: a title, or the first words.
_TITLED = (
    rf"{CALLOUT}|admonition|seealso|todo|dropdown|(?:grid-item-)?card|(?:list-)?table|margin|sidebar|topic"
    r"|version[\w-]+|rubric|centered|impl-detail"
)
# Hugo's shortcodes go by these names too.
PROSE_CONTAINER = (
    rf"(?:{_TITLED}|alert|callout|details|expand|tabs|tab-set|tab-item|cards|grid[\w-]*|columns|steps|figure"
    r")(?![\w-])"
)
_PROSE = re.compile(
    rf"""{PROSE_CONTAINER} | (?:group-)?tab | toggle | only | ifconfig | container | compound | div | hlist
    | glossary | highlights | exercise | solution | (?:py|c|cpp|js|rst|std|http|prf):.+
    | (?:auto)?(?:module|class|exception|function|decorator|(?:class|static)?method|attribute|property|data)
    | describe | object | option | cmdoption | envvar | confval""",
    re.VERBOSE,
)
_CODE = re.compile(
    r""".*code.* | .*literal.* | .*include | eval-rst | raw | math | highlight | doctest | test\w+
    | ipython3? | jupyter-.+ | console | prompt | (?:program|command)-output | productionlist
    | plot | (?:di)?graph(?:viz)? | dot | mermaid | (?:plant)?uml | tikz | image
    | index | meta | role | toctree | autosummary | bibliography
    | r | python | julia | bash | sh | sql | js | ojs | css""",
    re.VERBOSE,
)


class Holds(Enum):
    PROSE = auto()
    QUOTATION = auto()
    CODE = auto()
    UNKNOWN = auto()  # so it is read, and never changed


def held_by(name: str) -> Holds:
    if (name := name.lower()) in ("epigraph", "pull-quote", "blockquote"):
        return Holds.QUOTATION
    if _PROSE.fullmatch(name):
        return Holds.PROSE
    return Holds.CODE if _CODE.fullmatch(name) else Holds.UNKNOWN


def is_titled(name: str) -> bool:
    return bool(re.fullmatch(_TITLED, name.lower()))
