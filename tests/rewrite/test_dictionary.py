"""Reading and layering dictionaries."""

import pytest
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.rewrite.dictionary import Sense, layered, read_dictionary

CLEAN = "# Our jargon\nexpression\tparaphrases\nboil the ocean\toverdo; strain\ncafé chat\t“idle” talk\n"
SENSES = [Sense("boil the ocean", ("overdo", "strain")), Sense("café chat", ("“idle” talk",))]
SPREADSHEETS = [
    'Ours;;\nParaphrases;Expression;Notes\n"overdo; strain";boil the ocean;x\n;;\n“idle” talk;café chat;\n',
    'expression,paraphrases\n"# Ours, 2024",\nboil the ocean,overdo;strain;\n café chat ,“idle” talk\n',
    '"expression"\t"paraphrases"\n"boil the ocean"\t"overdo; strain"\n"café chat"\t"“idle” talk"\n',
    "boil the ocean\toverdo; strain\n\ncafé chat\t“idle” talk\n",
]


@pytest.mark.parametrize("data", [*(save(CLEAN) for save in SAVED.values()), *map(str.encode, SPREADSHEETS)])
def test_a_dictionary_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "own.tsv").write_bytes(data)
    assert read_dictionary(tmp_path / "own.tsv") == SENSES


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("move the needle   help", "no paraphrase"),
        ("\thelp", "no words"),
        ("move the needle\t?", "no words"),
        ("move the needle\thelp\tvreb", "did you mean 'verb'"),
        ("x" * 201 + "\thelp", "at most 200"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(tmp_path, line, message):
    (tmp_path / "own.tsv").write_text(f"expression\tparaphrases\trole\n# A note\n\n{line}\n")
    with pytest.raises(UnidiomError, match=rf"own\.tsv, line 4: .*{message}"):
        read_dictionary(tmp_path / "own.tsv")


@pytest.mark.parametrize(
    ("ignore", "silenced"),
    [
        ("Turned a blind eye", {"turn a blind eye", "turn a blind eye to"}),
        ("pulling my leg", {"pull someone's leg"}),
        ("a shot in the dark", {"shot in the dark"}),
        ("in the dark", {"in the dark"}),
        ("last straw", {"the last straw"}),
        ("turn", set()),
    ],
)
def test_ignoring_silences_the_idiom_that_was_meant(ignore, silenced, caplog):
    headwords = ["turn a blind eye", "turn a blind eye to", "pull someone's leg", "shot in the dark"]
    base = [Sense(each, ("plain",)) for each in [*headwords, "in the dark", "the last straw"]]
    assert {s.expression for s in layered("en", ignore=[ignore], base=base) if not s.paraphrases} == silenced
    assert ("in no dictionary" in caplog.text) == (not silenced)


def test_a_misspelt_header_is_not_taken_for_an_entry(tmp_path):
    (tmp_path / "own.tsv").write_text("Expression\tMeaning\nboil the ocean\toverreach\n")
    with pytest.raises(UnidiomError, match="line 1: a header row needs the columns"):
        read_dictionary(tmp_path / "own.tsv")
