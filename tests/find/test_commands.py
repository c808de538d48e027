import gzip
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

TEXT = "Nothing here.\n\nİpek’s café is spilling all the beans.\n"


@pytest.fixture
def seeds(tmp_path):
    (tmp_path / "seeds.txt").write_text("spill the beans\n")
    return tmp_path / "seeds.txt"


def test_find_prints_json_whatever_the_encoding(cli, seeds, tmp_path):
    paths = [tmp_path / f"{encoding}.txt" for encoding in ("utf-8", "utf-8-sig", "utf-16")]
    for path in paths:
        path.write_text(TEXT, path.stem, newline="\r\n")
    result = cli("find", *paths, "--seeds", seeds, "--json", env=os.environ | {"LC_ALL": "C"})
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record.pop("file") for record in records] == list(map(str, paths))
    assert {0 < record.pop("score") < 1 for record in records} == {True}
    expected = {"line": 3, "seed": "spill the beans", "text": "spilling the beans", "kind": "gapped"}
    assert records == [expected | {"spans": [[15, 23], [28, 37]], "fillers": []}] * 3


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8"])
@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_the_encoding_applies_to_seeds_that_need_it(cli, tmp_path, encoding, packed):
    (tmp_path / "seeds").write_bytes(packed("медвежья услуга".encode(encoding)))
    (tmp_path / "text").write_text("Это медвежья услуга.", "cp1251")
    result = cli("find", "text", "--seeds", "seeds", "--encoding", "cp1251", cwd=tmp_path)
    assert "[медвежья услуга]" in result.stdout


def test_finding_nothing_shows_how_the_seeds_were_read(cli, seeds):
    result = cli("find", "--seeds", seeds, input="Nothing here.")
    assert (result.returncode, result.stdout) == (0, "")
    assert "first reads 'spill the beans'" in result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("lines", [1, 1000])
def test_a_full_disk_is_one_line(cli, seeds, lines):
    seeds.with_name("text").write_text(TEXT * lines, "utf-8")
    with Path("/dev/full").open("w") as full:
        streams = {"capture_output": False, "stdout": full, "stderr": subprocess.PIPE}
        result = cli("find", seeds.with_name("text"), "--seeds", seeds, **streams)
    assert result.returncode == 2
    assert result.stderr == "unidiom: cannot write the output: No space left on device\n"


def test_find_reads_a_pipe_and_marks_the_words(cli, seeds):
    result = cli("find", "--seeds", seeds, input=TEXT)
    assert result.stdout.startswith("3\tspill the beans\tgapped\t")
    assert result.stdout.endswith("\tİpek’s café is [spilling] all [the beans].\n")


def test_a_terminal_gets_colour_but_not_the_texts_own_escapes(cli, seeds):
    reader, writer = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    text = "\x1b[2J spill the beans"
    cli("find", "--seeds", seeds, input=text, capture_output=False, stdout=writer, env=plain)
    shown = os.read(reader, 1000)
    os.close(reader), os.close(writer)
    assert b"\x1b[1;33mspill the beans\x1b[0m" in shown
    assert b"\x1b[2J" not in shown


def test_find_skips_and_counts_lines_that_it_cannot_read(cli, seeds, tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode() + b"\xff\n" + b"x" * 2_000_000 + b"\nspill the beans\n")
    result = cli("find", tmp_path / "a.txt", "--seeds", seeds, "--json")
    assert [json.loads(line)["line"] for line in result.stdout.splitlines()] == [3, 6]
    assert result.stderr.count("skipped 1 line") == 2


def test_find_takes_seeds_and_text_from_cupt_files(cli, english):
    result = cli("find", english / "test.cupt", "--seeds", english / "train.cupt", "--json")
    first = json.loads(result.stdout.splitlines()[0])
    assert (first["line"], first["text"]) == (4, "made decision")
    assert [first["sentence"][start:end] for start, end in first["spans"]] == ["made", "decision"]


def test_tag_changes_only_the_last_column_and_is_scored(cli, english, tmp_path):
    test, system = tmp_path / "test.cupt", tmp_path / "system.cupt"
    test.write_bytes((english / "test.cupt").read_bytes().replace(b"\n", b"\r\n"))
    with system.open("wb") as out:
        cli("tag", test, "--train", english / "train.cupt", capture_output=False, stdout=out, check=True)
    old, new = (
        [row.rsplit(b"\t", 1)[0] for row in path.read_bytes().split(b"\r\n")] for path in (test, system)
    )
    assert old == new
    scores = json.loads(
        cli("score", "cupt", test, system, "--train", english / "train.cupt", "--json").stdout
    )
    assert scores["seen"]["f"] == 1
    assert 0 < scores["mwe"]["recall"] < 1
    assert "MWE-based      100.00 100.00 100.00" in cli("score", "cupt", test, test).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("find absent.txt --seeds seeds.txt", "cannot read absent.txt"),
        ("tag bad.cupt --train good.cupt --method lookup", "bad.cupt, line 4:"),
        ("tag good.cupt --train blind.cupt --method asmr", "blind.cupt has no annotated expression"),
        ("tag good.cupt --train good.cupt --method asrm", "did you mean 'asmr'"),
        ("tag good.cupt --train good.cupt --method lookup --mode fuzzy", "add --method asmr"),
        ("score cupt good.cupt blind.cupt", "sentence 1 is not the one"),
    ],
)
def test_a_mistake_is_one_line_and_no_output(cli, seeds, write_cupt, tmp_path, arguments, message):
    write_cupt("blind.cupt", "give in")
    (tmp_path / "bad.cupt").write_text(write_cupt("good.cupt", "give/1:VPC up/1").read_text() + "1\tgive\n")
    result = cli(*arguments.split(), cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr
