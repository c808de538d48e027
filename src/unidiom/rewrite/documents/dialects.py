"""What CommonMark takes for prose, and the site generators that extend it do not."""

import re

from unidiom.rewrite.documents.directives import CALLOUT, PROSE_CONTAINER

_IN_PARAGRAPH = r"(?:(?!\n[ \t>]*\n).)"
_COMMENT = r"(?:<!--|\{\s*/\*|(?<![^\n])%)\s*"  # of HTML, MDX or MyST

# Each may span paragraphs. It is matched in the source, where the parser has found neither code nor a link.
VERBATIM = re.compile(
    rf"""
    {_COMMENT}unidiom[\s:]+off\b .*? (?:{_COMMENT}unidiom[\s:]+on\b(?:\s*-->)?|\Z)
    | <!-- .*? -->
    | <[^\s<>]+[:@][^\s<>]+>                                                        # an address
    | <(?P<tag>pre|(?:inline)?code(?:block|snippet)?|kbd|samp|tt|var|script|style|textarea|svg|q|cite
              |(?:inline|block)?math|latex|mermaid|syntaxhighlighter)(?=[\s>])(?![^<>]*/>)
      (?: (?:(?!<(?P=tag)[\s>]).)*? </(?P=tag)\s*> | {_IN_PARAGRAPH}* )
    | <blockquote[\s>] .*? </blockquote>
    | <div\s[^>]*class=[^>]*\b(?:mermaid|math)\b .*? </div>
    | \{{%-?\s*(?P<liquid>highlight|code\w*|comment|katex|math\w*|mermaid|plantuml|blockquote|quote)\b
      .*? \{{%-?\s*end(?P=liquid)\s*-?%\}}
    | \{{\{{ (?:<\s*(?!{PROSE_CONTAINER}) | %\s*(?=highlight|code|(?:block)?quote))
      (?P<hugo>[\w.-]+)(?=[\s>%])
      (?:(?!\{{\{{[<%]\s*(?P=hugo)[\s>%]).)*? \{{\{{[<%]\s*/\s*(?P=hugo)\s*[>%]\}}\}}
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
    | \{\{[^{}]*\}\} | \{[ ]?(?:[%\#:./]|[\w-]+=)[^{}]*\} | <%.*?%> # templates and attributes
    | <[a-zA-Z][\w.-]*\s+[\w:@-]+=[^<>]*>?                          # a tag that the parser gave up on
    | \[\[[^][]*\]\] | (?<=\])\[[^][]*\] | \[![\w-]+\]              # wiki links, cross-page links and alerts
    | ^:::+[ ]*(?:\{.*\}|\S*) | ^:[\w-]+:(?:[ ].*)?$(?<![.!?])      # a div, and options
    | ^\(.+\)=$ | ^(?:%|\+\+\+).* | \{[\w:-]+\}(?=\ufffc)           # MyST's labels, comments and roles
    | (?<!\w)@\w*[:.({/-][\w:.({/-]*\w | \(ref:[\w-]+\)             # citations and cross-references
    | \\[a-zA-Z]+\*?(?:\[[^][]*\])?(?:\{[^{}]*\})+                  # TeX
    | ^\*\[.+\]:.*                                                  # an abbreviation
    """,
    re.VERBOSE | re.MULTILINE,
)

OWN_ID = re.compile(r"\{[^{}%]*#[\w-][^{}]*\}$")
# A block quotation that only highlights the author's own words.
ALERT = re.compile(
    rf"\[!(?!quote|cite)[\w-]+\]|(?::\w+:)?[^a-z]*?(?:{CALLOUT})s?(?:[*_:]|$)", re.IGNORECASE | re.MULTILINE
)
# Pandoc's grid tables, and those whose columns are lines of dashes.
DRAWN_TABLE = re.compile(
    r"""^[ \t]*\+[-=:][-=:+]+\+ .* (?:\n[ \t]*[+|].*)+
    | ^[ \t]*-{3,}[ ]* (?:\n[ \t]*\S.*){1,5} \n[ \t]*-+(?:[ ]+-+)+[ ]* (?:\n.*)+? \n[ \t]*-{3,}[ ]*$
    | ^(?:[ \t]*\S.*\n)? [ \t]*-{2,}(?:[ ]+-{2,})+[ ]* (?:\n[ \t]*\S.*)+""",
    re.VERBOSE | re.MULTILINE,
)
_YAML = r"[ \t]*---[ ]*\n[ \t]*[a-z][\w-]*:(?:.*\n(?![ \t]*(?:```|~~~|:::)))+?[ \t]*(?:---|\.\.\.)[ ]*$"
# A directive's options, or a block of YAML in mid-document.
_METADATA = re.compile(
    rf"^([ \t]*[`~:]{{3,}}[ ]?\{{\w.*\n|[ ]*\n(?={_YAML}))({_YAML}|(?:[ \t]*:[\w-]+:.*\n)+)", re.MULTILINE
)


def as_commonmark(source: str) -> str:
    """Other dialects' blocks, spelt as the parser knows them. Every line stays in place."""
    source = re.sub(r"\A\+\+\+(?=[ \t]*\n)(.*?\n)\+\+\+", r"---\1---", source, flags=re.DOTALL)
    source = re.sub(
        r"^([ \t>]*`{3,}[ ]*\{\w+[ ,]).*(?=\}[ ]*$)", r"\1", source, flags=re.MULTILINE
    )  # a chunk
    source = _METADATA.sub(lambda found: found[1] + "\n" * found[2].count("\n"), source)
    return re.sub(r'^([ \t]*)===[!+]{0,2}(?= +")', r"\1!!! tab", source, flags=re.MULTILINE)
