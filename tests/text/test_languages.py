import pytest

from unidiom.text.languages import Language, language_of


@pytest.mark.parametrize("tag", ["EN", "en-US", "en_GB.UTF-8", "English"])
def test_a_tag_has_its_languages_record(tag):
    assert language_of(tag) is language_of("en") != Language("en")


def test_any_other_code_has_the_defaults():
    assert language_of("yo-NG") == Language("yo")


def test_only_some_languages_have_a_dotless_i():
    assert [language_of(lang).lower("Işık İçin") for lang in ("tr", "en")] == ["ışık için", "işık için"]
