"""Reading and layering dictionaries."""

import pytest
from saved_files import SAVED

from unidiom import UnidiomError
from unidiom.rewrite.dictionaries.dictionary import BUILT_IN, Sense, built_in, layered, read_dictionary
from unidiom.rewrite.judging.finding import UseFinder
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.wording.capitals import with_capitals
from unidiom.text.expressions import normal_form
from unidiom.text.languages import language_of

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
        ("the last straw, pulling my leg", {"the last straw", "pull someone's leg"}),
    ],
)
def test_ignoring_silences_the_idiom_that_was_meant(ignore, silenced, caplog):
    headwords = ["turn a blind eye", "turn a blind eye to", "pull someone's leg", "shot in the dark"]
    base = [Sense(each, ("plain",)) for each in [*headwords, "in the dark", "the last straw"]]
    assert {s.expression for s in layered("en", ignore=[ignore], base=base) if not s.paraphrases} == silenced
    assert ("in no dictionary" in caplog.text) == (not silenced)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "own.tsv").write_text(f"{text}\n", "utf-8")
        return path

    return save


@pytest.mark.parametrize("header", ["Expression\tOur take", "Jargon\tOur take"])
def test_a_doubtful_header_is_not_taken_for_an_entry(saved, header):
    with pytest.raises(UnidiomError, match="line 2: a header row needs the columns"):
        read_dictionary(saved(f"# Ours\n{header}\nboil the ocean\toverreach"))


@pytest.mark.parametrize(
    "text",
    [
        "Jargon\tPlain English\nboil the ocean\tattempt too much",
        "Instead of…\tSay\nboil the ocean\tattempt too much",
        "Ours\n\nMeaning,Word or phrase,Notes\nattempt too much,boil the ocean,from Ann",
        "Boil the ocean\tAttempt too much",
        "boil the ocean\tAttempt too much",
        "to boil the ocean\tattempt too much",
        "(to) boil the ocean\tto attempt too much",
        "To boil the ocean.\tTo attempt too much!",
        "boil the ocean\tattempt too much.",
        "boil the ocean\tattempt too much # ask Ann; soon",
        "boil the ocean\tattempt too much\t# a note",
        "boil the ocean (v.)\t“attempt too much” (informal)",
        "1. boil the ocean\tattempt too much",
        "- boil the ocean\t**attempt too much**",
    ],
)
def test_an_entry_reads_the_same_however_it_was_typed(saved, text):
    assert read_dictionary(saved(text)) == [Sense("boil the ocean", ("attempt too much",))]


@pytest.mark.parametrize("between", [", ", ", or ", " / ", "; ", ".; "])
def test_wordings_are_parted_as_people_part_them(saved, between):
    (sense,) = read_dictionary(saved(f"move the needle\tmake a difference{between}have an effect"))
    assert sense.paraphrases == ("make a difference", "have an effect")


@pytest.mark.parametrize(
    "text",
    [
        "jargon\ttechnical words\nutilize\tuse\nterm\tmeaning",
        "short term\ttemporary alternative",
        "to die for\tperfect\nto date\tso far\nto be honest\tfrankly",
        "Uncle Sam\tUnited States\ndown under\tAustralia\nOval Office\tWhite House",
        "the chat\tSlack\nthe states\tthe U.S.\ntop dog\tthe #1 player",
        "KPI\tkey performance indicator (KPI)",
        "white elephant\ta large, useless thing\nthe works\ttime, money and effort",
        "bad luck comes in threes\twhen one thing fails, others follow",
    ],
)
def test_what_only_looks_like_a_habit_is_kept(saved, text):
    entries = (line.split("\t") for line in text.splitlines())
    assert read_dictionary(saved(text)) == [Sense(expression, (wording,)) for expression, wording in entries]


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_the_built_in_dictionaries_are_clean(lang):
    paths = sorted((BUILT_IN / lang).glob("*.tsv"))
    typed = [sense for path in paths for sense in read_dictionary(path, lang)]
    for sense, known in zip(typed, built_in(lang), strict=True):
        assert (sense.expression.lower(), sense.paraphrases) == (known.expression.lower(), known.paraphrases)


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_no_built_in_sense_is_listed_twice_or_loses_its_filler(lang):
    senses, slots = built_in(lang), language_of(lang).slots
    assert len({(normal_form(s.expression), s.role, s.paraphrases[0]) for s in senses}) == len(senses)

    def has_slot(text):
        return not slots.isdisjoint(text.replace("'s", "").split())

    assert [s for s in senses if has_slot(s.expression) and not all(map(has_slot, s.paraphrases))] == []


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("Boil The Ocean\tAttempt Too Much", "We boiled the ocean.", "We attempted too much."),
        ("BOIL THE OCEAN\tATTEMPT TOO MUCH", "We boiled the ocean.", "We attempted too much."),
        ("North star\tMain goal", "It is our north star.", "It is our main goal."),
        ("North Star\tMain Goal", "It is our north star.", "It is our main goal."),
        ("north star\ta main goal", "It is our north star.", "It is our main goal."),
        ("Oval Office\tWhite House", "We saw the Oval Office.", "We saw the White House."),
        ("EOD\tEnd of day", "Send it by EOD.", "Send it by end of day."),
        ("C++ wizard\texpert", "A C wizard met a C++ wizard.", "A C wizard met an expert."),
        ("C++ guru\tace\nC# guru\texpert", "We met a C# guru.", "We met an expert."),
        ("modern C++\tnew code", "I like modern C and modern C++.", "I like modern C and new code."),
        (".NET guru\texpert", "A net guru met a .NET guru.", "A net guru met an expert."),
        ("give 110%\ttry hard", "I gave 110 pens and he gave 110%.", "I gave 110 pens and he tried hard."),
        ("Bater as botas\tMorrer.", "Ele bateu as botas.", "Ele morreu."),
    ],
)
def test_a_typed_entry_is_worded_like_a_clean_one(saved, entry, text, expected):
    language = language_of("pt" if text.startswith("Ele") else "en")
    grammar, parse = (rules := rules_of(language.code)).grammar, rules.parse()
    (found,) = UseFinder(read_dictionary(saved(entry), language.code), language, grammar, parse)(text)
    ((use, sense),) = found.interpretations
    (wording,) = grammar.wordings(use, sense, *sense.paraphrases)
    phrase = with_capitals(wording.phrase, use, language.function_words)
    assert phrase.join(wording.around(use)) == expected
