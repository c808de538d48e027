"""What the definer is asked for rows that a lexicon lacks, and when it is refused. A script plays it."""

import pytest

from unidiom import Paraphraser, UnidiomError
from unidiom.paraphrase.best import definitions, room

DEFAULT, SMALLER = (f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("1.7B", "360M"))
ROWS = [(f"Film {number} is his swan song.", "swan song") for number in range(5)]


@pytest.fixture
def asked(monkeypatch, tmp_path):
    asked = []

    def search(questions):
        asked.extend(questions)
        return [{"finale": -0.1} for _ in questions]

    sizes = {DEFAULT: 3423, SMALLER: 724, "HuggingFaceTB/SmolLM3-3B": 6150}
    monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path))
    monkeypatch.setattr(definitions, "_search", lambda *_: search)
    for module in ("unidiom.lm.caches", definitions.__name__):
        monkeypatch.setattr(f"{module}.model_identity", str)
    monkeypatch.setattr(room, "model_config", lambda _name: {"torch_dtype": "bfloat16"})
    monkeypatch.setattr(room, "weights_mb", lambda name: sizes.get(name, 440))
    monkeypatch.setattr(room, "memory_mb", lambda: 16_000)
    return asked


def test_rows_share_the_question_about_their_expression_and_a_killed_run_resumes(
    asked, tiny_bert, monkeypatch
):
    def killed_after_a_batch(*arguments):
        if asked:
            raise KeyboardInterrupt
        return search(*arguments)

    search = definitions._search
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(definitions, "_ASKED_AT_ONCE", 4)
        patch.setattr(definitions, "_search", killed_after_a_batch)
        Paraphraser(model=tiny_bert).many(ROWS)
    assert len(asked) == 4
    for _ in range(2):
        assert [result.best for result in Paraphraser(model=tiny_bert).many(ROWS)] == ["finale"] * 5
    expected = [("swan song =", 16), *((f"{sentence}\nswan song =", 6) for sentence, _ in ROWS)]
    assert [(each.text, each.branches) for each in asked] == expected


@pytest.mark.parametrize(("lang", "sentences", "search"), [("en", 2, (16, 4)), ("pt", 1, (12, 8))])
def test_any_other_search_is_its_languages_own(asked, tiny_bert, lang, sentences, search):
    corpus = [sentence for sentence, _ in ROWS[:sentences]]
    Paraphraser.build("swan song", corpus, model=tiny_bert, lang=lang, clustering="none")
    assert [(each.branches, each.rounds) for each in asked] == [search] * 2


@pytest.mark.parametrize(
    ("settings", "megabytes", "message"),
    [
        ({}, 4000, f"{DEFAULT} needs 4.9 GB of memory, and there are 4.0 GB; .* the smaller {SMALLER}, or"),
        ({"definer": SMALLER}, 2000, "needs 2.2 GB .* set the definer to '' for none"),
        ({"lang": "pt"}, 6000, "SmolLM3-3B needs 7.6 GB .* set the definer to '' for none"),
    ],
)
def test_a_definer_that_cannot_fit_is_refused_unfetched(
    tiny_bert, asked, monkeypatch, settings, megabytes, message
):
    monkeypatch.setattr(room, "memory_mb", lambda: megabytes)
    monkeypatch.setattr(definitions, "_search", None)
    monkeypatch.setattr("unidiom.paraphrase.paraphraser.collect", None)  # nor is the corpus read
    with pytest.raises(UnidiomError, match=message):
        Paraphraser(model=tiny_bert, device="cpu", **settings).many(ROWS)
    with pytest.raises(UnidiomError, match=message):
        Paraphraser.build("swan song", [ROWS[0][0]], model=tiny_bert, device="cpu", **settings)


@pytest.mark.parametrize(("definer", "megabytes"), [(DEFAULT, 5000), (SMALLER, 4000)])
def test_a_definer_that_fits_is_asked(tiny_bert, asked, monkeypatch, definer, megabytes):
    monkeypatch.setattr(room, "memory_mb", lambda: megabytes)
    assert Paraphraser(model=tiny_bert, definer=definer)(*ROWS[0]).best == "finale"
