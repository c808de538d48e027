import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.experiments.config import read_config
from unidiom.text.expressions import locate, normal_form, occurrences, read_expressions
from unidiom.text.reading import MAX_LINE_BYTES, TextFile
from unidiom.text.rows import read_rows

ROWS = [{"sentence": "Él dijo “pão duro”, no más.", "expression": "pão duro"}]
CSV = 'sentence,expression\n"Él dijo “pão duro”, no más.",pão duro\n'


def rows(path):
    return [row.cells for row in read_rows(path, ["sentence", "expression"])]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(
    ("text", "read", "expected"),
    [
        ("pão duro\nswan song\n", read_expressions, ["pão duro", "swan song"]),
        (CSV, rows, ROWS),
        ("name: café\nrerank: [none]\n", read_config, {"name": "café", "rerank": ["none"]}),
    ],
    ids=["expressions", "csv", "config"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, way, text, read, expected):
    (path := tmp_path / "file").write_bytes(SAVED[way](text))
    assert read(path) == expected


@pytest.mark.parametrize(
    "text",
    [
        "sentence;expression\nÉl dijo “pão duro”, no más.;pão duro\n",
        "Expression\tSENTENCE\tnotes\npão duro\tÉl dijo “pão duro”, no más.\tok\n",
        f"My idioms,\n\n{CSV},\n",
    ],
    ids=["semicolons", "tabs, case and order", "title row"],
)
def test_spreadsheet_layouts(tmp_path, text):
    (path := tmp_path / "rows.csv").write_text(text, "utf-8")
    assert rows(path) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "needs a header row with the columns sentence, expression"),
        ("sentence,expression\nWell, a swan song,swan song\n", "line 2: more cells than the header"),
        ("sentence,expression,Sentence\n", "two columns named sentence"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, text, message):
    (path := tmp_path / "rows.csv").write_text(text)
    with pytest.raises(UnidiomError, match=message):
        rows(path)


@pytest.mark.parametrize("bad", [b"a\xff b", b"x" * (MAX_LINE_BYTES + 1)], ids=["stray byte", "too long"])
def test_a_bad_line_is_refused_by_number_or_skipped_and_counted(tmp_path, bad):
    (path := tmp_path / "text").write_bytes("café é\n".encode() + bad + b"\nlast\n")
    with pytest.raises(UnidiomError, match="line 2"):
        list(TextFile(path))
    skipped = Counter()
    assert [line.text for line in TextFile(path, skipped=skipped)] == ["café é", "", "last"]
    assert skipped.total() == 1


@pytest.mark.parametrize("written", ["Swan Song", "swan-song", "swan  song", "swan\u00a0song"])
def test_an_expression_is_found_however_it_is_spelt(written):
    assert locate(f"A swan songbird's {written}.", "swan song").expression == written


def test_part_of_a_word_is_not_the_expression():
    with pytest.raises(UnidiomError, match="not in the sentence"):
        locate("A swan songbird.", "swan song")


@given(st.text(max_size=30), st.text(max_size=30), st.sampled_from(["NFC", "NFD"]))
def test_offsets_slice_the_users_own_text(before, after, form):
    written = unicodedata.normalize(form, "İpek’s Café")
    text = f"{before} {written} {after}"
    assert [text[start:end] for start, end in occurrences(text, normal_form("ipek's café"))] == [written]


def test_what_a_terminal_or_an_export_leaves_is_no_part_of_an_expression(tmp_path):
    (tmp_path / "list").write_text("\x1b[01;31m\x1b[Kswan song\x1b[m\x1b[K\nghost town\0\n")
    assert read_expressions(tmp_path / "list") == ["swan song", "ghost town"]
