import pytest

from unidiom.text.inflection import cells_of, paradigm, possible_lemmas


@pytest.mark.parametrize(
    ("word", "word_class", "cell", "form"),
    [
        ("morrer", "verb", "preterite 3s", "morreu"),
        ("ficar", "verb", "subjunctive 3p", "fiquem"),
        ("pôr", "verb", "preterite 1s", "pus"),  # the lemmatiser has no such form of it
        ("tirar", "verb", "present 3s", "tira"),  # it files this one as a noun
        ("ir", "verb", "preterite 3s", "foi"),
        ("manter", "verb", "present 3s", "mantém"),
        ("bater", "verb", "present 3s", "bate"),  # it only looks like a compound of ter
        ("mandar", "verb", "preterite 3s", "mandou"),
        ("reduzir", "verb", "present 3s", "reduz"),
        ("abrir", "verb", "participle", "aberto"),  # it lists abrido
        ("descrever", "verb", "participle f", "descrita"),
        ("deployar", "verb", "gerund", "deployando"),  # a user's own word
        ("questão", "noun", "plural", "questões"),
        ("difícil", "noun", "plural", "difíceis"),
        ("teimoso", "adjective", "feminine plural", "teimosas"),
    ],
)
def test_a_word_follows_the_row_that_explains_its_forms(word, word_class, cell, form):
    assert paradigm(word, word_class, "pt")[cell] == form
    assert cell in cells_of(form, word, word_class, "pt")
    assert word in possible_lemmas(form, word_class, "pt")


def test_a_form_that_no_row_explains_is_not_made_up():
    assert "present 3s" not in paradigm("progredir", "verb", "pt")  # progride
