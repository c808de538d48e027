import pytest

from unidiom.lm.models import Models
from unidiom.paraphrase.best import definitions
from unidiom.paraphrase.best.spelling import Speller
from unidiom.paraphrase.records import Cluster
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import locate


@pytest.mark.parametrize(
    ("answer", "galician"),
    [
        ("viagem longa", "viaxe longa"),
        ("tecnologia", "tecnoloxía"),
        ("tecnología", "tecnoloxía"),
        ("decisão", "decisión"),
        ("mulher amável", "muller amable"),
        ("puerta", "porta"),
        ("máis forte", "máis forte"),
        ("perro vello", ""),
        ("shortcut", ""),
    ],
)
def test_a_foreign_answer_takes_its_galician_spelling_or_goes(answer, galician):
    assert Speller("gl", []).respelled(answer) == galician


def test_the_sentences_vouch_for_jargon_and_a_language_without_a_dictionary_loses_nothing():
    sentences = [locate("We tuned each Hyperparameter by a grid search.", "grid search")]
    assert Speller("en", sentences).knows("hyperparameter sweep")
    assert not Speller("en", sentences).knows("búsqueda")
    assert Speller("ja", []).knows("検索")


def test_a_dictionary_that_lacks_the_sentences_own_words_drops_nothing():
    listed = [locate("Serikali ilitangaza mpango mpya jana.", "mpango mpya")]
    unlisted = [locate("They threw her under the bus.", "the bus")]
    assert (Speller("sw", listed).knows("betrayed"), Speller("sw", unlisted).knows("betrayed")) == (
        False,
        True,
    )


def test_the_definers_answers_add_up_under_one_spelling(monkeypatch):
    said = {"risco": -1.0, "perigo": -1.5, "peligro": -1.6, "ameaça": -1.5, "ameaza": -1.5}
    monkeypatch.setattr(definitions, "_answers", lambda *_: [said, said])
    cluster = Cluster("bomba de reloxo", (locate("É unha bomba de reloxo.", "bomba de reloxo"),), ())
    models = Models("distilbert/distilbert-base-uncased", "fast")
    (found,) = definitions.define(models, [cluster], Settings.of(lang="gl"))
    assert [*found["definition"]] == ["ameaza", "risco", "perigo"]
