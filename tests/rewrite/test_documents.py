"""Carrying changes of prose back into a document. The changes come from a table here, so no model runs."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from wordings import WORDINGS, findings, revised

from unidiom import UnidiomError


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
        ("## No red tape { #red-tape } ##", "## No bureaucracy { #red-tape } ##"),
        ("Q&amp;A \\* red&nbsp;tape", "Q&amp;A \\* bureaucracy"),
        ("| red tape | `\\|` red tape |\n|-|-|\n", "| bureaucracy | `\\|` bureaucracy |\n|-|-|\n"),
        ("> [!TIP]\r\n> - It threw in\r\n>   the towel.", "> [!TIP]\r\n> - It\r\n>   quit."),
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


VERBATIM = [
    "{% highlight python linenos %}\n# red tape\n\nred tape\n{% endhighlight %}",
    "Run {%- highlight sh -%} red tape {%- endhighlight -%} once.",
    "{% comment %}\n\nred tape\n\n{% endcomment %}",
    '{{< highlight go "linenos=table" >}}\n// red tape\n\n- red tape\n{{< /highlight >}}',
    '{{< output file="a" >}}\nred tape\n{{</ output >}}',
    ":::{code-block} python\n# red tape\n\nred tape\n:::",
    "::::{note}\n:name: red tape\n:::{math}\nred tape\n:::\n::::",
    "```{note}\n~~~\nred tape\n~~~\n```",
    "```{code-block}\nred tape\n```",
    "\\[\nred tape\n\nred tape\n\\]",
    "\\[ red tape \\]",
    "So \\(\\text{red tape}\\) and \\\\[ x = red tape \\\\] hold.",
    "\\begin{align*}\nred tape\n\nred tape\n\\end{align*}",
    "$$\nred tape\n$$.",
    "$$\nred tape\n=\nb$$,",
    "So\n$$ red tape $$\nholds.",
    "$$\nred tape\n\nred tape\n$$",
    '<div><pre class="x"><code>a\n\nred tape\n\n# red tape\n</code></pre></div>',
    "<div><!-- a\n\nred tape\n\n--></div>",
    '<div class="mermaid">\n\nred tape\n</div>',
    "<blockquote>\n\nred tape\n\n</blockquote>",
    "(red-tape)=\n# Title",
    "Pass --red-tape, :red-tape: or <% red tape %>.\n*[RT]: red tape",
    "<mailto:red-tape@example.com> and <q>red tape</q>",
]
# An opener that is shown as code, or is never closed, hides nothing.
HARMLESS = [
    "Write `{% highlight sh %}`, `<pre>` or `$$`.",
    "```\n{{< highlight go >}}\n<!-- unidiom off -->\n```",
    "A shell's $$ is its id.",
    "$$\nx",
    '{{< highlight "a.go" />}}',
    "::: package.code",
    "Use a <code> tag.",
    "".join("  " * level + "- item\n" for level in range(100)),
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("block", VERBATIM + HARMLESS, ids=lambda block: block[:30])
def test_only_the_prose_around_a_verbatim_block_changes(block, ending):
    later = "\n\n".join(VERBATIM)
    source = "\n\n".join(["No @@.", block, "No @@.", later, "No @@."]).replace("\n", ending)
    assert revised(source.replace("@@", "red tape")) == source.replace("@@", "bureaucracy")


@pytest.mark.parametrize(
    "container",
    [
        "> [!NOTE]\n> No @@.\n>\n> - No @@.",
        "> **Note:** No @@.",
        "> ℹ️ Note:\n> No @@.",
        "> ### Tip\n> No @@.",
        ":::{note}\nNo @@.\n:::",
        "::: tip\nNo @@.\n:::",
        "- ````{note}\n  :class: x\n\n  No @@.\n  ```{tip}\n  No @@.\n  ```\n  ````",
        "{{% note %}}\nNo @@.\n{{% /note %}}",
        "{{< warning >}}\nNo @@.\n{{< /warning >}}",
        '=== "Linux"\n\n    No @@.',
        "Term\n:   One.\n\n    No @@.",
        "See \\[the @@\\] and \\(more @@\\), if a = b \\(or not\\).",
        "<!-- unidiom off -->\n\n```\nx\n```\n\n<!-- unidiom on -->\nNo @@.",
    ],
)
def test_the_authors_prose_in_a_container_is_read(container):
    assert revised(container.replace("@@", "red tape")) == container.replace("@@", "bureaucracy")


def test_nesting_too_deep_to_read_is_refused_by_line():
    with pytest.raises(UnidiomError, match="line 3: nested over 100"):
        findings("Top\n\n" + "- " * 200 + "red tape")


@pytest.mark.parametrize(
    ("source", "format"),
    [
        ("> No red tape.", "markdown"),
        ("- > One.\n  >\n  > - Two,\nand red tape.", "markdown"),
        ("> Note the red tape.", "markdown"),
        ("> [!NOTE]\n> > No red tape.", "markdown"),
        ("> > [!NOTE]\n> > No red tape.", "markdown"),
        ("> [!quote] Ann\n> No red tape.", "markdown"),
        ('!!! quote "Ann"\n\n    No red tape.', "markdown"),
        ("Ann wrote,\n> No red tape.", "text"),
    ],
)
def test_a_block_quotation_is_only_glossed(source, format):
    assert revised(f"{source}\n\nNo red tape.", format) == f"{source}\n\nNo bureaucracy."
    assert findings(source, format) == []
    assert revised(source, format, gloss=True) == source.replace("tape", "tape [bureaucracy]")


@pytest.mark.parametrize(
    "source",
    [
        "Cut [red tape].\n\n[red tape]: https://example.com",
        "Cut [red tape][].\n\n[red tape]: https://example.com",
        "## No red tape",
        "No red tape\n---",
        "# No red tape {.wide}",
        "- [No red tape!](guide.md#no-red-tape)",
    ],
)
def test_words_that_a_link_depends_on_are_reported_and_kept(source):
    (finding,) = findings(source)
    assert (finding.expression, finding.edits) == ("red tape", ())


def test_a_gloss_leaves_a_headings_anchor_too():
    assert revised("# No red tape", gloss=True) == "# No red tape"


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
    source = "# Title\r\n\r\n> [!NOTE] Él *said*\r\n> **no** red\r\n> tape"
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


def test_plain_text_keeps_its_code_too():
    source = (
        "No @@, `red tape` or --red-tape,\n````md\n```\nred tape\n```\n````\nno @@\n``` @@ '' and `` @@ ''"
    )
    assert revised(source.replace("@@", "red tape"), "text") == source.replace("@@", "bureaucracy")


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
BLOCKS = [
    "{}",
    "# {} {{#id}}",
    "> [!TIP]\n> {}",
    "1. {}",
    "- > {}",
    "    {}",
    "```\n{}\n```",
    "| {} | b |\n|-|-|",
    "{}\n===",
]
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
