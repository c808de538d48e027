import gzip
import io
import shutil
import sys
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.experiments.layers import read_config
from unidiom.text.expressions import locate, normal_form, occurrences, read_expressions
from unidiom.text.reading import MAX_LINE_BYTES, TextFile, read_text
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
        '"Note, free",sentence,expression\nok,"Él dijo “pão duro”, no más.",pão duro\n',
        '"sentence"\t"expression"\n"Él dijo “pão duro”, no más."\t"pão duro"\n',
    ],
    ids=["semicolons", "tabs, case and order", "title row", "comma in a name", "all quoted"],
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
        ('sentence,expression\na,b\nc,"d\ne,f\n', "line 3: a quotation mark"),
        ('sentence,expression\nc,"d\ne,"f"\n', "line 2: a quotation mark"),
        ('sentence,expression\n"No" said he,b\n', "line 2: a quotation mark"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, text, message):
    (path := tmp_path / "rows.csv").write_text(text)
    with pytest.raises(UnidiomError, match=message):
        rows(path)


@pytest.mark.parametrize(
    ("written", "sentence"),
    [
        ('"No," said Ann.', '"No," said Ann.'),
        ('"No," said Ann, "never."', '"No," said Ann, "never."'),
        ('"Never.', '"Never.'),
        ('"Never."', '"Never."'),
        ('"""No,"" said Ann."', '"No," said Ann.'),  # as a spreadsheet saves it
        ('"No, never."', "No, never."),
    ],
)
def test_a_tsv_keeps_the_texts_own_quotation_marks(tmp_path, written, sentence):
    (path := tmp_path / "rows.tsv").write_text(f"sentence\texpression\n{written}\ta\nlast\tb\n")
    assert [row["sentence"] for row in rows(path)] == [sentence, "last"]


@pytest.mark.parametrize("header", ["Expression;paraphrases\n", ""])
def test_comments_optional_columns_and_no_header(tmp_path, header):
    row = "red tape;rules" if header else "red tape\trules"
    (path := tmp_path / "rows").write_text(f'"# a, b";\n# "c\n{header}{row}\n')
    (row,) = read_rows(path, ["expression", "paraphrases"], optional=["role"], comments=True, headerless=True)
    assert row.cells == {"expression": "red tape", "paraphrases": "rules", "role": ""}
    assert row.line == 3 + bool(header)


LISTS = {
    "second column": "red tape,rules\nspill the beans,tell\n",
    "tabs": "red tape\t12\nspill the beans\n",
    "numbered": "1. red tape\n2. spill the beans\n",
    "bullets": "- red tape\n- spill the beans\n",
    "pandas": ",0\n0,red tape\n1,spill the beans\n",
    "pandas, no index": "idiom\nred tape\nspill the beans\n",
    "named column": "lang;Idioms\nen;red tape\nen;spill the beans\n",
    "write.csv": '"","x"\n"1","red tape"\n"2","spill the beans"\n',
    "write.table": '"x"\n"1" "red tape"\n"2" "spill the beans"\n',
    "optional to": "red tape\n(to) spill the beans\n",
}


@pytest.mark.parametrize("way", LISTS)
def test_a_list_reads_the_same_however_it_was_exported(tmp_path, way):
    (path := tmp_path / "list").write_text(LISTS[way])
    assert read_expressions(path) == ["red tape", "spill the beans"]


@pytest.mark.parametrize(
    "lines",
    [
        ["easy come, easy go"],
        ["worth 1,000 words"],
        ["15 minutes of fame"],
        ["1. Mai", "a b", "c d"],
        ["seed"],
    ],
)
def test_an_expression_keeps_its_own_commas_and_numbers(tmp_path, lines):
    (path := tmp_path / "list").write_text("\n".join(lines))
    assert read_expressions(path) == lines


def test_to_is_dropped_where_it_is_the_lists_habit_and_else_pointed_out(tmp_path, caplog):
    (path := tmp_path / "list").write_text("to spill the beans\nTo be in the red\nto the point\n")
    assert read_expressions(path) == ["spill the beans", "be in the red", "to the point"]
    path.write_text("red tape\nto die for\n")
    assert read_expressions(path) == ["red tape", "to die for"]
    assert "line 2: 'to die for' matches only with its 'to'" in caplog.text


@pytest.mark.parametrize("way", [way for way in SAVED if way != "gzip"])
def test_a_file_is_written_back_as_it_was_saved(tmp_path, way):
    (path := tmp_path / "text").write_bytes(SAVED[way](CSV))
    file = TextFile(path)
    written = b"".join(file.encoded(line.text.replace("pão", "pé") + line.ending) for line in file)
    assert written == SAVED[way](CSV.replace("pão", "pé"))


@pytest.mark.parametrize(("form", "kind"), [("gztar", "x-tar"), ("zip", "zip")])
@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_an_archive_is_refused_by_name(tmp_path, form, kind, encoding):
    (tmp_path / "a.txt").write_text(CSV, "utf-8")
    path = shutil.make_archive(tmp_path / "corpus", form, tmp_path, "a.txt")
    with pytest.raises(UnidiomError, match=rf"corpus\.\S+ is not text but application/{kind}"):
        list(TextFile(path, encoding, Counter()))


def test_standard_input_may_be_compressed(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CSV.encode()))))
    assert read_text("-") == CSV


@pytest.mark.parametrize("between", [0, 330_000])
def test_a_stray_byte_never_garbles_the_utf8_after_it(tmp_path, between):
    (path := tmp_path / "text").write_bytes(b"a\xa0b\n" + b"x\n" * (between // 2) + "pão duro\n".encode())
    with pytest.raises(UnidiomError, match=f"line {2 + between // 2}: this line is UTF-8.*--encoding"):
        list(TextFile(path, skipped=Counter()))
    assert list(TextFile(path, "utf-8", Counter()))[-1].text == "pão duro"


@pytest.mark.parametrize("text", ["„Spaß“, sagte er.\n", "“É”\n", "café", "x\n" * 300_000 + "é\n"], ids=len)
def test_windows_1252_is_read_wherever_its_accents_stand(tmp_path, text):
    (path := tmp_path / "text").write_text(text, "cp1252")
    assert read_text(path).rstrip() == text.rstrip()


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_taken_for_anything_else(tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "text").write_bytes(f"> {text}".encode())
    assert b"".join(TextFile(path).blocks()).decode() == f"> {text}"


@pytest.mark.parametrize("bad", [b"a\xff b", b"x" * (MAX_LINE_BYTES + 1)], ids=["stray byte", "too long"])
def test_a_bad_line_is_refused_by_number_or_skipped_and_counted(tmp_path, bad):
    (path := tmp_path / "text").write_bytes("café é\n".encode() + bad + b"\nlast\n")
    with pytest.raises(UnidiomError, match="line 2"):
        list(TextFile(path))
    skipped = Counter()
    assert [line.text for line in TextFile(path, skipped=skipped)] == ["café é", "", "last"]
    assert skipped.total() == 1


@pytest.mark.parametrize(
    "written", ["Swan Song", "swan-song", "swan  song", "swan\u00a0song", "swan\u2011song"]
)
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
