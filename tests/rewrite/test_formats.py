"""MDX, Quarto, MyST and reStructuredText. Every sample says `red tape`; `@@` is where that is prose."""

import re
from importlib import metadata

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import given
from hypothesis import strategies as st
from wordings import WORDINGS, findings, revised

from unidiom import UnidiomError
from unidiom.rewrite.documents.document import Change
from unidiom.rewrite.documents.formats import parsed

SAMPLES = {
    "mdx": [
        "import { x } from 'red tape'\nexport const status = `the red tape ${a({ b: `}` })}\n\nred tape`",
        "export function A() {\n  // it's red tape }\n\n  return <p>red tape isn't</p>\n}",
        "export const a = [\n  'red tape',\n\n  'red tape',\n]",
        "We\nexport no @@.\n\n- import @@",
        '<Tab title="red tape > all" a={{ b: "}>" }}\n\n     c=\'red tape\'>\n  No @@.\n</Tab>',
        "<A>\n    <B>\n        No @@:\n            ```js\n            red tape\n\n            red tape\n"
        "            ```\n        - No @@.\n    </B>\n</A>",
        '<Note>No @@, <b>@@</b> or <a.B c="red tape" /> {"red tape"}, if a < b.</Note>',
        "{/* red tape\n\nred tape */}\n\n{items.map((item) => (\n\n  <li>red tape</li>\n))}",
        "<CodeBlock>\n\nred tape\n\n</CodeBlock>\n<Code a={b} />\nNo @@.",
        "> [!NOTE]\n> <A\n>   b='red tape'\n> >\n> No @@.\n> </A>",
        "| a | b |\n|-|-|\n| <B c='red tape' /> | @@ |\n\n## No @@ {#red-tape}",
        "{/* unidiom off */}\n\nred tape\n\n{/* unidiom on */}",
        ":::tip\nNo @@.\n:::\n\n<https://example.com/it's/red-tape> has @@.",
    ],
    "quarto": [
        '```{r, fig.cap="`red tape`"}\n# red tape\n\nred tape\n```',
        "```{stan}\nred tape\n```\n\n```{=html}\nred tape\n```\n\n`r 'red tape'`",
        "<div>\nNo @@.\n```{python}\na\n\nred tape\n```\n</div>\n\n<script>\na\n\nred tape\n</script>",
        '::: {.callout-note .red-tape title="a" #red-tape}\n::: {fig-alt=red-tape}\nNo @@.\n:::\n:::',
        "See @fig-red-tape, [@a-red-tape, on @@], \\@ref(fig:red-tape) and \\ref{red-tape}.",
        "[No @@]{.red-tape}, ^[@@] and {{< include red-tape.qmd >}}",
        "---\ntitle: red tape\nb: c\n---",
        '<a\n  href="a"\n  class=red-tape\n  >\n\nNo @@</a>',
    ],
    "markdown": [
        "{ref}`red tape`, {red-tape}`a` and @@\n% red tape\n\n(red tape)=\n# Title\n\n+++ {a: red tape}",
        "```{admonition} No @@\n:name: red tape.\n\nNo @@.\n```",
        ":::{figure} red-tape.png\n---\nalt: red tape\n---\nNo @@.\n:::",
        "::::{tab-set}\n:::{tab-item} red tape\nNo @@.\n:::\n::::",
        "```{py:function} red tape\nNo @@.\n```\n\n```{code-cell} ipython3\nred tape\n```",
        "```{r}\nred tape\n```\n\n:::{mermaid}\nred tape\n\n$$\n:::\n\nNo @@ $$",
        '<TabItem label="red tape">\nNo @@.\n</TabItem>\n\n<Live>\n{red tape}\n</Live>',
        "% unidiom off\n\nred tape\n\n% unidiom on",
        '=== "Europe"\n\n    No @@.\n\n    ===+ "Spain"\n        No @@.\n\n            red tape',
    ],
    "rst": [
        ".. code-block:: text\n   :caption: red tape\n\n   red tape\n\n.. math:: red tape\n\n.. red tape",
        "No @@::\n\n    red tape\n\n>>> red tape",
        ":ref:`red tape`, `red tape`, ``red tape``, |red tape|, :pep:`8`, \\*@@, https://a.org/red-tape",
        "No *@@*, **@@** or `@@\n<https://a.org/red-tape>`__.\n\n.. _red tape: https://a.org",
        ".. note:: No @@,\n   or @@.\n   :class: red tape\n\n   .. tip::\n      :name: red tape\n\n      @@",
        ".. py:function:: red tape(a,\n      red tape)\n   :module: red tape\n\n   No @@.\n\n   :param a: @@",
        ".. figure:: red-tape.png\n   :alt: red tape\n\n   No @@.\n\n.. |a| image:: red-tape.png",
        ".. list-table:: No @@\n\n   * - @@\n     - @@\n\n.. toctree::\n\n   red-tape",
        "No @@\n    A term for @@.\n\n| No @@\n| at all\n\n#. @@\n\n.. [#] No @@.",
        "-\tNo\t@@,\n\tand\x0c@@.\n\nA list:\n\n  - No @@.",
        "Write .. red-tape:: for @@.",
        ".. unidiom off\n\nred tape\n\n.. unidiom on",
    ],
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("format", "sample"),
    [(format, sample) for format, samples in SAMPLES.items() for sample in samples],
    ids=lambda text: text[:24],
)
def test_all_prose_and_only_prose_is_read(format, sample, ending):
    source = f"\ufeffNo @@.\n\n{sample}\n\nNo @@.\n".replace("\n", ending)
    old = source.replace("@@", "red tape")
    assert revised(old, format) == source.replace("@@", "bureaucracy")
    assert len(findings(old, format)) == source.count("@@")


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("rst", "No red tape\n==========="),
        ("rst", "===========\nNo red tape\n==========="),
        ("rst", "See `red tape`_."),
        ("rst", "See `red tape <https://a.org>`_."),
        ("rst", ".. glossary::\n\n   red tape\n      Forms."),
        ("rst", "+---+----------+\n| a | red tape |\n+---+----------+"),
        ("rst", "=== ========\na   red tape\n=== ========"),
        ("rst", ".. recipe:: red tape\n\n   Some red tape."),
        ("markdown", ":::{recipe} red tape\nSome red tape.\n:::"),
        ("quarto", "+---+----------+\n| a | red tape |\n+---+----------+"),
        ("quarto", "a          b\n---------- ---\nred tape   c"),
        (
            "quarto",
            "\n--------------\na          b\n---------- ---\nc          d\n\nred tape   e\n--------------",
        ),
    ],
)
def test_what_is_unsafe_to_change_is_listed_and_kept(format, source):
    (finding,) = findings(source, format)
    assert (source[slice(*finding.spans[0])], finding.edits) == ("red tape", ())


def test_a_link_by_a_headings_words_is_kept():
    source = "See [no red tape].\n\n# No red tape"
    assert revised(source, "quarto") == source


def test_like_cells_of_a_row_are_each_found():
    found = findings("======== ========\nred tape red tape\n======== ========", "rst")
    assert [(each.line, each.column) for each in found] == [(2, 1), (2, 10)]


@pytest.mark.parametrize("source", ["He said:\n\n   No red tape.", ".. epigraph::\n\n   No red tape."])
def test_a_quotation_in_rst_is_only_glossed(source):
    assert findings(source, "rst") == []
    assert revised(source, "rst", gloss=True) == source.replace("tape", "tape [bureaucracy]")


def test_no_directive_is_run_and_fields_at_the_top_are_metadata(tmp_path):
    (other := tmp_path / "other.rst").write_text("No red tape.")
    assert findings(f":tags: red tape\n\n.. include:: {other}\n\n.. |a| include:: {other}", "rst") == []


@pytest.mark.parametrize("script", ["export const a = `", "{a", "<A b={c"])
def test_javascript_that_is_never_closed_is_refused_by_line(script):
    with pytest.raises(UnidiomError, match="line 3: this JavaScript is never closed"):
        findings(f"Top\n\n{script}\n\nred tape", "mdx")


def structure(source):
    """By docutils, running its directives: all but the words of prose."""
    source = source.replace(".. dropdown::", ".. admonition::")  # which only Sphinx knows
    tree = publish_doctree(source, settings_overrides={"report_level": 5, "file_insertion_enabled": False})
    verbatim = nodes.literal | nodes.FixedTextElement | nodes.problematic | nodes.title_reference
    return [
        (node.tagname, node["ids"], node.get("refuri"), isinstance(node, verbatim) and node.astext())
        for node in tree.findall(nodes.Element)
    ]


def with_every_word_changed(source, format):
    document = parsed(source, format)
    words = ([word.span() for word in re.finditer(r"\b[a-z]{2,}\b", text)] for text in document.prose(True))
    changes = (
        [Change("", (own[0],), "", 1, "", tuple((*span, "word") for span in own), "", 0)] if own else []
        for own in words
    )
    return document.revised(document.findings(changes))


def test_only_the_prose_of_real_documentation_changes():
    pages = [file for file in metadata.files("scikit-learn") if file.match("descr/*.rst")]
    sources = [page.read_text("utf-8") for page in pages]
    revisions = [with_every_word_changed(source, "rst") for source in sources]
    assert list(map(structure, revisions)) == list(map(structure, sources))
    assert " ".join(revisions).count("word") > 2000


INLINE = st.lists(
    st.builds(
        str.format,
        st.sampled_from(["{}", "{}", "*{}*", "**{}**", "``{}``", "`{}\n<u>`__", "{}_", "\\{}"]),
        st.sampled_from([*WORDINGS, "threw in", "the towel", "red", "tape", "-", "::"]),
    ).flatmap(lambda text: st.sampled_from([f"{text} ", f"{text}\n"])),
    min_size=1,
    max_size=6,
)


@given(INLINE, st.sampled_from(["", "- ", ".. note:: ", "| "]), st.booleans())
def test_docutils_finds_the_same_structure_after_any_change(pieces, opener, gloss):
    source = opener + re.sub("\n", "\n" + " " * len(opener), "".join(pieces))
    new = revised(source, "rst", gloss)
    assert structure(new) == structure(source) and new.count("\n") == source.count("\n")
