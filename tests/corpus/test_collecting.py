import json
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_files import SAVED
from xopen import xopen

from unidiom import UnidiomError
from unidiom.corpus.collect import collect
from unidiom.corpus.sampling import Collection
from unidiom.corpus.shards import list_shards
from unidiom.text.expressions import normal_form

LINES = ["Her Swan-Song was a café concert.", "Nothing here but a swan songbird.", "One more swan song."]
FOUND = sorted([LINES[0], LINES[2]])
TEXT = "".join(f"{line}\n" for line in LINES)
JSONL = "".join(json.dumps({"id": 1, "content": line}, ensure_ascii=False) + "\n" for line in LINES)


def found(*corpus, form="swan song", lang="en", **settings):
    sample = collect(list_shards(corpus), [form], lang, Collection(**{"keep_all": True, **settings}))[form]
    return sorted(context.text for context in sample.contexts)


def written(path, text):
    with xopen(path, "wb", threads=0) as file:
        file.write(text.encode())
    return path


def long_sentence(number, expression="swan song"):
    near = f"a{number} b{number} {expression} c{number} d{number}"
    return f"They all said that the {near} was the very best thing ever."


@pytest.mark.parametrize("compression", ["", ".gz", ".bz2", ".xz", ".zst"])
@pytest.mark.parametrize(("kind", "text"), [("txt", TEXT), ("jsonl", JSONL)], ids=["txt", "jsonl"])
def test_every_format_gives_the_same_sample(tmp_path, kind, text, compression):
    assert found(written(tmp_path / f"shard.{kind}{compression}", text)) == FOUND


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(("kind", "text"), [("txt", TEXT), ("jsonl", JSONL)], ids=["txt", "jsonl"])
def test_a_shard_reads_the_same_however_it_was_saved(tmp_path, kind, text, way):
    (path := tmp_path / f"shard.{kind}").write_bytes(SAVED[way](text))
    assert found(path) == FOUND


def test_parquet_folders_globs_and_units(tmp_path):
    pq.write_table(pa.table({"text": [" ".join(LINES), None]}), tmp_path / "a.parquet")
    assert found(tmp_path) == found(tmp_path / "*.parquet") == FOUND
    assert found(tmp_path, unit="line") == [" ".join(LINES)]


@pytest.mark.parametrize("ending", ["gz", "zst"])
def test_archives_joined_with_cat_are_both_read(tmp_path, ending):
    parts = [written(tmp_path / f"part.{ending}", f"{line}\n").read_bytes() for line in FOUND]
    (joined := tmp_path / f"joined.{ending}").write_bytes(b"".join(parts))
    assert found(joined) == FOUND


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "zst"])
def test_a_truncated_archive_is_never_a_shorter_corpus(tmp_path, ending):
    path = written(tmp_path / f"cut.txt.{ending}", "\n".join(map(long_sentence, range(500))))
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(UnidiomError, match=rf"cut\.txt\.{ending} is truncated"):
        found(path)


@pytest.mark.parametrize("column", [[["a swan song"]], [{"text": "a swan song"}], [1]])
def test_a_parquet_column_of_anything_but_text_is_refused(tmp_path, column):
    pq.write_table(pa.table({"text": column}), tmp_path / "a.parquet")
    with pytest.raises(UnidiomError, match="no text in a field named"):
        found(tmp_path)


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz", "zst"])
def test_compressed_parquet_is_read_or_refused_if_corrupt(tmp_path, ending):
    with xopen(path := tmp_path / f"a.parquet.{ending}", "wb", threads=0) as file:
        pq.write_table(pa.table({"text": LINES}), stream := pa.BufferOutputStream())
        file.write(stream.getvalue().to_pybytes())
    assert found(path) == FOUND
    path.write_bytes(path.read_bytes()[:30] + b"\xff" * 100)
    with pytest.raises(UnidiomError, match=rf"a\.parquet\.{ending} is truncated or damaged"):
        found(path)


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_document_of_megabytes_gives_its_sentences(tmp_path, between):
    document = between.join([LINES[0], *["Many more words go here, and here. " * 30] * 1200, LINES[2]])
    assert found(written(tmp_path / "a.jsonl", json.dumps({"content": document}))) == FOUND


@pytest.mark.parametrize(
    ("lang", "form", "sentence"),
    [
        ("hi", "नौ दो ग्यारह", "चोर पुलिस को देखकर नौ दो ग्यारह हो गया।"),
        ("ar", "بيت القصيد", "هل هذا هو بيت القصيد في كلامك؟"),
        ("zh-CN", "画蛇添足", "他在已经写得很好的文章后面又加了一段，真是画蛇添足。"),
        ("th", "ขี่ช้างจับตั๊กแตน", "การลงทุนครั้งนี้เป็นการขี่ช้างจับตั๊กแตน"),
    ],
)
def test_sentences_of_other_scripts_pass_the_filters(tmp_path, lang, form, sentence):
    settings = Collection(min_words=5, min_sentences=1)
    sample = collect([written(tmp_path / "a.txt", sentence)], [form], lang, settings)[form]
    assert ([context.text for context in sample.contexts], sample.relaxed) == ([sentence], False)


def test_a_turkish_form_is_found_in_any_case(tmp_path):
    lines = ["IŞIKLAR SÖNDÜ.", "Işıklar söndü."]
    form = normal_form("Işıklar söndü", "tr")
    assert form == "ışıklar söndü"
    assert found(written(tmp_path / "a.txt", "\n".join(lines)), form=form, lang="tr") == lines


def test_a_missing_shard_is_named(tmp_path):
    with pytest.raises(UnidiomError, match=r"no corpus shard at .*absent\.txt"):
        found(tmp_path / "absent.txt")


def test_a_lone_surrogate_is_skipped_and_counted(tmp_path, caplog):
    assert found(written(tmp_path / "a.jsonl", JSONL + '{"text": "swan song \\ud800"}\n')) == FOUND
    assert "skipped 1 line(s) not valid Unicode" in caplog.text


def test_nested_expressions_are_both_found(tmp_path):
    shards = [written(tmp_path / "a.txt", "A big fish story.\n")]
    samples = collect(shards, ["big fish", "big fish story"], "en", Collection())
    assert [len(sample.contexts) for sample in samples.values()] == [1, 1]


def test_filters_and_sparsifying_hold_until_too_few_are_left(tmp_path):
    good = [long_sentence(number) for number in range(5)]
    bad = ["Short swan song.", long_sentence(7)[:-1], long_sentence(8, "swan song and swan song")]
    path = written(tmp_path / "a.txt", "\n".join([*good, *bad, good[0].replace("They", "We")]))
    kept = found(path, keep_all=False)
    assert len(kept) == 5
    assert set(good[1:]) < set(kept)
    relaxed = collect([path], ["swan song"], "en", Collection(min_sentences=6))["swan song"]
    assert relaxed.relaxed
    assert bad[0] in [context.text for context in relaxed.contexts]


def test_a_line_of_five_thousand_words_is_ordinary(tmp_path):
    assert found(written(tmp_path / "a.txt", "Many words go here. " * 1250 + LINES[2])) == [LINES[2]]


def test_memory_stays_flat_past_a_huge_line(tmp_path):
    path = written(tmp_path / "a.txt", "x" * 100_000_000 + "\n" + TEXT)
    tracemalloc.start()
    sample, (_, peak) = found(path), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sample == FOUND
    assert peak < 20_000_000


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3)), min_size=1, max_size=60), st.integers(0, 9))
def test_sharding_never_changes_the_sample(tmp_path_factory, placed, seed):
    folder = tmp_path_factory.mktemp("shards")
    settings = Collection(pool=8, max_sentences=6, seed=seed)
    whole = written(folder / "whole", "\n".join(long_sentence(number) for number, _ in sorted(placed)))
    parts = [
        written(
            folder / str(shard), "\n".join(long_sentence(number) for number, own in placed if own == shard)
        )
        for shard in range(4)
    ]
    assert collect(parts, ["swan song"], "en", settings) == collect([whole], ["swan song"], "en", settings)


def test_a_form_inside_a_longer_name_or_compound_can_be_dropped(tmp_path):
    alone = ["Swan song or not, it sold.", "Her swan song ends the show.", "It is his swan song today."]
    nested = ["We met at the Swan Song Hotel.", "A post-swan song tour.", "They ran a 'swan song' concert."]
    path = written(tmp_path / "shard.txt", "\n".join(alone + nested))
    assert found(path) == sorted(alone + nested)
    assert found(path, drop_nested=True) == sorted(alone)
