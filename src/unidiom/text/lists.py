"""A list of phrases, as people type it or export it: numbered, or as one column of a table."""

import re
from collections.abc import Collection, Iterable

from unidiom.progress import log
from unidiom.text.languages import Language
from unidiom.text.reading import TextFile
from unidiom.text.rows import plain_name, split_rows

_NAMES = ("expression", "idiom", "mwe", "phrase", "seed")
_UNNAMED = ("0", "v1", "x")  # what pandas and R call a column without a name
_HEADER_WITHIN = 5  # rows
_LIST_MARK = re.compile(r'^(?:[(\["]?\d+[.)\]" ]|[-*•–])\s+')
# In "easy come, easy go" and "1,000 words", the comma parts no cells.
_DELIMITERS = {";": re.compile(r";(?! )"), ",": re.compile(r",(?! |(?<=\d,)\d{3})")}


def read_list(file: TextFile, language: Language) -> dict[int, str]:
    """The phrases by line number."""
    phrases = _column(file)
    phrases = dict(zip(phrases, without_list_marks(phrases.values()), strict=True))
    phrases = {line: re.sub(r'^"([^"]*)"$', r"\1", text) for line, text in phrases.items()}
    return phrases | _bare_verbs(file, phrases, language)


def without_list_marks(texts: Collection[str]) -> list[str]:
    """What most lines begin with is the list's own mark."""
    return [_LIST_MARK.sub("", text) for text in texts] if most(map(_LIST_MARK.match, texts)) else list(texts)


def most(tests: Iterable[object]) -> bool:
    passed = list(map(bool, tests))
    return 2 * sum(passed) > len(passed)


def _column(file: TextFile) -> dict[int, str]:
    lines = [line for line in file if line.text.strip().strip(",;") and not line.text.startswith("# ")]
    texts = [line.text.strip().rstrip(",;") for line in lines]  # a spreadsheet pads rows with separators
    marks = (mark for mark, pattern in _DELIMITERS.items() if most(map(pattern.search, texts)))
    if delimiter := "\t" if any("\t" in text for text in texts) else next(marks, None):
        rows = list(split_rows(file, lines, delimiter))
    else:
        rows = [(line.number, [text]) for line, text in zip(lines, texts, strict=True)]
    start, column = _where_phrases_are(file, [cells for _, cells in rows]) if rows else (0, 0)
    phrases = ((line, "".join(cells[column : column + 1]).strip()) for line, cells in rows[start:])
    return {line: text for line, text in phrases if text}


def _where_phrases_are(file: TextFile, rows: list[list[str]]) -> tuple[int, int]:
    """The first row and the column: under a header such as `expression`, else the first column of words."""
    for start, cells in enumerate(rows[:-1][:_HEADER_WITHIN], 1):
        for column, cell in enumerate(cells):
            if plain_name(cell).removesuffix("s") in _NAMES and (start == 1 or len(cells) > 1):
                return start, column
    width = max(map(len, rows))
    has_words = [most(re.search(r"[^\W\d]", row[n]) for row in rows[-20:] if row[n:]) for n in range(width)]
    column = has_words.index(max(has_words))
    if sum(has_words) > 1:
        log.info("%s: reading column %d; to choose another, head it `expression`", file.name, column + 1)
    has_header = not rows[0][0].strip() or plain_name("".join(rows[0][column : column + 1])) in _UNNAMED
    return int(has_header), column


def _bare_verbs(file: TextFile, phrases: dict[int, str], language: Language) -> dict[int, str]:
    """Some lists cite every verb as "to spill the beans". In others, "to die for" means what it says."""
    marker, verbs = language.infinitive_marker, {}
    for line, text in phrases.items():
        first, *rest = text.lower().split() or [""]
        if marker and first.strip("()") == marker and rest and rest[0] not in language.never:
            verbs[line] = text.split(None, 1)[1]
    if len(verbs) > max(1, len(phrases) / 2):
        log.info("%s: reading the verbs without their %r, so that their other forms match", file.name, marker)
        return verbs
    if kept := [line for line in verbs if phrases[line][0] != "("]:
        message = "%s, line %d: %r matches only with its %r; drop that word to match a verb's other forms"
        log.warning(message, file.name, kept[0], phrases[kept[0]], marker)
    return {line: verb for line, verb in verbs.items() if line not in kept}
