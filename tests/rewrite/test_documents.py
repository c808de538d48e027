"""Carrying changes of prose back into a document. The changes come from a table here, so no model runs."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from unidiom.rewrite.edits import edits_between
from unidiom.rewrite.formats import parsed
from unidiom.rewrite.rewriter import Change

WORDINGS = {
    "threw in the towel": "quit",
    "a piece of cake": "an easy task",
    "red tape": "bureaucracy",
    "threw Ann under the bus": "betrayed Ann",
    "star turn": "*the* best | act",
    "top dog": "# 1",
}


def changes(text):
    uses = re.finditer("|".join(WORDINGS).replace(" ", r"\s"), text)
    for use in uses:
        headword = " ".join(use[0].split())
        plain = WORDINGS[headword]
        edits = edits_between(use[0], plain, use.start())
        yield Change(use[0], (use.span(),), plain, 1.0, headword, edits, plain, use.end())


def findings(source, format="markdown", gloss=False):
    document = parsed(source, format)
    return list(document.findings([list(changes(text)) for text in document.prose], gloss))


def revised(source, format="markdown", gloss=False):
    return parsed(source, format).revised(findings(source, format, gloss))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("The firm finally *threw in* the towel.", "The firm finally *quit*."),
        ("It threw in __the towel today__.", "It __quit today__."),
        ("It was a **piece of cake**.", "It was an **easy task**."),
        ("It was a <b>piece of cake</b>.", "It was an <b>easy task</b>."),
        ("He threw [Ann](ann.md) under the bus.", "He betrayed [Ann](ann.md)."),
        ('Cut [red tape](<red tape> "red tape").', 'Cut [bureaucracy](<red tape> "red tape").'),
        ("[red tape][red tape]\n\n[red tape]: u", "[bureaucracy][red tape]\n\n[red tape]: u"),
        ("## No red tape ##", "## No bureaucracy ##"),
        ("Q&amp;A \\* red&nbsp;tape", "Q&amp;A \\* bureaucracy"),
        ("| red tape | `\\|` red tape |\n|-|-|\n", "| bureaucracy | `\\|` bureaucracy |\n|-|-|\n"),
        ("> - It threw in\r\n>   the towel.\r\n", "> - It\r\n>   quit.\r\n"),
        ("It was a piece\nof cake.", "It was an easy\ntask."),
        ("!!! note\n\n    No red tape.", "!!! note\n\n    No bureaucracy."),
        ("See[^1].\n\n[^1]: No red tape.", "See[^1].\n\n[^1]: No bureaucracy."),
        ("From $5 of red tape to $6", "From $5 of bureaucracy to $6"),
        ("| a star turn |\n|-|", "| a \\*the\\* best \\| act |\n|-|"),
        ("top dog", "\\# 1"),
    ],
)
def test_markup_survives_a_change(source, expected):
    assert revised(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "```\nred tape\n```\n\n    red tape\n\n`red tape`, <code>red tape</code> and red `x` tape",
        "---\ntitle: red tape\n---\n",
        "\ufeff+++\r\ntitle = 'red tape'\r\n+++\r\n",
        '<div title="red tape">\n\nAn <img alt="red tape"> and ![red tape](x.png) <!-- red tape -->',
        "$$\nred tape\n$$\n\n$red tape$, {{ red tape }}, [[red tape]] and [text][red tape]",
        "| red | tape |\n|-|-|",
        "- red\n- tape",
    ],
)
def test_what_is_not_prose_is_not_read(source):
    assert findings(source) == []


@pytest.mark.parametrize("link", ["[red tape]", "[red tape][]"])
def test_a_link_whose_text_is_its_label_is_reported_and_kept(link):
    (finding,) = findings(f"Cut {link}.\n\n[red tape]: https://example.com")
    assert (finding.expression, finding.edits) == ("red tape", ())


def test_comments_switch_checking_off_and_on():
    source = "<!-- unidiom off -->\n\n{0}\n\n{0} <!-- unidiom on --> {1}\n\n{1} <!-- unidiom: off --> {0}"
    assert revised(source.format("red tape", "red tape")) == source.format("red tape", "bureaucracy")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**red tape**.", "**red tape** [bureaucracy]."),
        ("[red tape](u)", "[red tape](u) [bureaucracy]"),
        ("red tape(s)", "red tape \\[bureaucracy\\](s)"),
        ("red tape\n\n[bureaucracy]: u", "red tape \\[bureaucracy\\]\n\n[bureaucracy]: u"),
    ],
)
def test_a_gloss_follows_the_markup_and_never_becomes_a_link(source, expected):
    assert revised(source, gloss=True) == expected


def test_a_finding_is_placed_in_the_source():
    source = "# Title\r\n\r\n> Él *said*\r\n> **no** red\r\n> tape"
    (finding,) = findings(source)
    assert (finding.line, finding.column) == (4, 10)
    assert source[slice(*finding.spans[0])] == "red\r\n> tape"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It threw in\r\n  the towel today.", "It\r\n  quit today."),
        ("threw in\nthe towel, at last", "quit,\nat last"),
        ("red\ntape", "red\ntape"),  # its two lines could not both be kept
        ("It is red\n\ntape it", "It is red\n\ntape it"),
        ("1\tIt is red\ntape it", "1\tIt is red\ntape it"),
    ],
)
def test_plain_text_keeps_its_lines(source, expected):
    assert revised(source, "text") == expected


PIECES = [
    *WORDINGS,
    "threw in",
    "the towel",
    "red",
    "tape",
    "a",
    "piece of cake",
    "é",
    "1.",
    "-",
    "&amp;",
    "\\",
]
WRAPS = [
    "{}",
    "{}",
    "*{}*",
    "__{}__",
    "~~{}~~",
    "`{}`",
    "[{}](u)",
    "[{}]",
    "![{}](u)",
    "<i>{}</i>",
    "*{}",
    "{}]",
]
INLINE = st.recursive(
    st.sampled_from(PIECES),
    lambda inner: st.builds(
        lambda wrap, gap, parts: wrap.format(gap.join(parts)),
        st.sampled_from(WRAPS),
        st.sampled_from([" ", " ", " ", "\n", "  \n", ""]),
        st.lists(inner, min_size=1, max_size=4),
    ),
    max_leaves=10,
)
BLOCKS = ["{}", "# {}", "> {}", "1. {}", "- > {}", "    {}", "```\n{}\n```", "| {} | b |\n|-|-|", "{}\n==="]
DOCUMENTS = st.builds(
    lambda blocks, ending: "\n\n".join([*blocks, "[red tape]: u"]).replace("\n", ending),
    st.lists(st.builds(str.format, st.sampled_from(BLOCKS), INLINE), max_size=3),
    st.sampled_from(["\n", "\r\n"]),
)


def structure(source):
    """By a parser of the test's own: everything but words, and where lines wrap."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    tokens = [token for block in blocks for token in block.children or [block]]
    return [(t.type, t.attrs, t.content, t.map) for t in tokens if t.type not in ("text", "softbreak")]


@settings(max_examples=300)
@given(DOCUMENTS, st.booleans())
def test_the_structure_and_every_character_outside_a_change_stay(source, gloss):
    found, new = findings(source, gloss=gloss), revised(source, gloss=gloss)
    assert structure(new) == structure(source)
    assert new.count("\n") == source.count("\n")
    kept, position = [], 0
    for start, end in (finding.spans[0] for finding in found):
        kept.append(source[position:start])
        position = end
    # Beside a change, a space may take over a line break, and a gloss may follow closing marks.
    pattern = ".*?".join(map(re.escape, re.findall(r"\w+|\S", " ".join([*kept, source[position:]]))))
    assert re.match(rf"\s*.*?{pattern}", new, re.DOTALL) and (found or new == source)
