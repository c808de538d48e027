"""What CommonMark takes for prose, and the site generators that extend it do not."""

import re

CALLOUT = "note|tip|important|warning|caution|info|danger|hint|attention|error|notice|security|deprecated"
# Shortcodes and directives that hold Markdown. Any other may hold code.
PROSE_CONTAINER = (
    rf"(?:{CALLOUT}|admonition|alert|callout|seealso|todo|details|dropdown|expand|tabs|tab-set|tab-item"
    r"|cards?|grid[\w-]*|columns|steps|figure|list-table|margin|sidebar|topic|version\w+)(?![\w-])"
)
_IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n).)"
_LINE_START = r"(?<![^\n])[ \t>]*"

# Each may span paragraphs. It is matched in the source, where the parser has found neither code nor a link.
VERBATIM = re.compile(
    rf"""
    <!--\s*unidiom[\s:]+off\s*--> .*? (?:<!--\s*unidiom[\s:]+on\s*-->|\Z)
    | <!-- .*? -->
    | <[^\s<>]+[:@][^\s<>]+>                                                        # an address
    | <(?P<tag>pre|code|kbd|samp|tt|var|script|style|textarea|math|svg|q|cite)(?=[\s>])
      (?: (?:(?!<(?P=tag)[\s>]).)*? </(?P=tag)\s*> | {_IN_PARAGRAPH}* )
    | <blockquote[\s>] .*? </blockquote>
    | <div\s[^>]*class=[^>]*\b(?:mermaid|math)\b .*? </div>
    | \{{%-?\s*(?P<liquid>highlight|code\w*|comment|katex|math\w*|mermaid|plantuml|blockquote|quote)\b
      .*? \{{%-?\s*end(?P=liquid)\s*-?%\}}
    | \{{\{{ (?:<\s*(?!{PROSE_CONTAINER}) | %\s*(?=highlight|code|(?:block)?quote))
      (?P<hugo>[\w.-]+)(?=[\s>%])
      (?:(?!\{{\{{[<%]\s*(?P=hugo)[\s>%]).)*? \{{\{{[<%]\s*/\s*(?P=hugo)\s*[>%]\}}\}}
    | (?P<myst>:{{3,}}) [ ]*\{{(?!{PROSE_CONTAINER})\w[\w:-]*\}} .*? (?:{_LINE_START}(?P=myst):*[ \t]*$|\Z)
    | \$\$ {_IN_PARAGRAPH}*? \$\$
    | \$\$ [ \t]*\n (?:(?!\$\$).)* [^\s>][ \t]*\n[ \t>]* \$\$                       # with blank lines
    | \\begin\{{(?P<tex>\w+\*?)\}} .*? \\end\{{(?P=tex)\}}
    | \\\\?\[ [ \t]*\n .*? \\\]
    # These may be escaped brackets, unless they hold TeX or fill their line.
    | \\\\?[\[(] (?=(?:[^\\]|\\\\?[^])\\])*?(?:[=^]|_\{{|\\[a-z]))
      (?:(?!\\[\[(]){_IN_PARAGRAPH})*? \\[\])]
    | (?<![^\n])\\\\?\[ (?:(?!\\\]){_IN_PARAGRAPH})* \\\] (?=[.,]?[ \t]*$)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)

# These are matched in a paragraph's text.
NOT_PROSE = re.compile(
    r"""
    \b(?:https?://|www\.)\S*[\w/]
    | \{\{[^{}]*\}\} | \{[ ]?[%\#:./][^{}]*\} | <%.*?%>             # templates and attributes
    | \[\[[^][]*\]\] | (?<=\])\[[^][]*\] | \[![\w-]+\]              # wiki links, cross-page links and alerts
    | ^:::+[ ]?\S* | ^:[\w-]+:(?:[ ].*)?$(?<![.!?]) | ^\(\S+\)=$    # a directive, its options, and a label
    | ^\*\[.+\]:.*                                                  # an abbreviation
    """,
    re.VERBOSE | re.MULTILINE,
)

OWN_ID = re.compile(r"\{[^{}%]*#[\w-][^{}]*\}$")
# A block quotation that only highlights the author's own words.
ALERT = re.compile(
    rf"\[!(?!quote|cite)[\w-]+\]|(?::\w+:)?[^a-z]*?(?:{CALLOUT})s?(?:[*_:]|$)", re.IGNORECASE | re.MULTILINE
)


def as_commonmark(source: str) -> str:
    """With TOML front matter and MkDocs' tabs spelt as the parser knows them. Every line stays in place."""
    source = re.sub(r"\A\+\+\+(?=[ \t]*\n)(.*?\n)\+\+\+", r"---\1---", source, flags=re.DOTALL)
    return re.sub(r'^([ \t]*)===(?= ")', r"\1!!!", source, flags=re.MULTILINE)
