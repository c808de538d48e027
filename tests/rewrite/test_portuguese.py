"""Portuguese: the forms that its grammar offers, and then a few sentences with the real model."""

import re

import pytest

import unidiom
from unidiom.rewrite.dictionaries.dictionary import Sense, built_in
from unidiom.rewrite.judging.finding import UseFinder
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.wording.portuguese import Portuguese
from unidiom.text.inflection import paradigm
from unidiom.text.languages import language_of

OWN = [Sense("ferver o oceano", ("tentar demais",)), Sense("vaca roxa", ("coisa rara",))]
OWN += [Sense("alavancar", ("impulsionar",))]


@pytest.fixture(scope="module")
def offers():
    """Each form of the first paraphrase; None if there is no use."""
    grammar = Portuguese()
    find = UseFinder([*OWN, *built_in("pt")], language_of("pt"), grammar, rules_of("pt").parse())

    def offered(sentence):
        for found in find(sentence):
            use, sense = found.interpretations[0]
            wordings = grammar.wordings(use, sense, sense.paraphrases[0])
            return [each.phrase + "".join(f" … {new}" for *_, new in each.edits) for each in wordings]
        return None

    return offered


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Eles bateram as botas.", ["morreram"]),
        ("Talvez eles joguem a toalha.", ["desistam"]),
        ("O plano foi por água abaixo.", ["fracassou"]),
        ("Ele vai pisar na bola.", ["cometer um erro"]),
        ("Se ele quebrar a cara, desiste.", ["ter uma decepção", "tiver uma decepção"]),
        ("Ele bateu finalmente as botas.", ["morreu finalmente"]),
        ("Isso tira o chefe do sério.", ["irrita o chefe"]),
        ("Deixaram a Maria na mão.", ["abandonaram a Maria"]),
        ("Ele me deixou na mão.", ["abandonou"]),
        ("Não quero deixá-lo na mão.", ["abandoná-lo"]),
        ("Vão pô-lo contra a parede.", ["pressioná-lo"]),
        ("Ela abriu mão da herança.", ["desistiu da"]),
        ("Ele puxa o saco do chefe.", ["bajula o"]),
        ("Ele puxa o saco do chefe e da diretora.", ["bajula o … a"]),
        ("A reforma foi levada a cabo.", ["realizada"]),
        ("Os erros saltaram aos olhos.", ["chamaram a atenção"]),
        ("Eles têm os pés no chão.", ["são realistas"]),
        ("O tiro saiu pela culatra.", ["o plano teve o efeito contrário"]),
        ("Viraram bodes expiatórios.", ["falsos culpados"]),
        ("Ela é cabeça-dura.", ["teimosa"]),
        ("Eles já estão de saco cheio do chefe.", ["fartos do"]),
        ("Ela é uma puxa-saco.", ["bajuladora"]),
        ("Falei com uns dedos-duros.", ["delatores"]),
        ("Ele tinha aberto o jogo.", ["falado com franqueza"]),
        ("Nós fervíamos o oceano.", ["tentávamos demais"]),
        ("As vendas foram alavancadas.", ["impulsionadas"]),
        ("São vacas roxas.", ["coisas raras"]),
        ("As empresas do setor estão de saco cheio da burocracia.", ["fartas da"]),
        ("A ficha ainda não caiu.", ["tudo ainda não ficou claro"]),
        ("Ele tinha finalmente aberto o jogo.", ["falado com franqueza"]),
        # Found, but no replacement would be grammatical
        ("Ele puxa o saco dele.", []),
        ("Deixou o livro na mão do professor.", []),
        ("Foi dado o troco.", []),
        ("É capaz de tirar o fôlego.", []),
        ("O chefe lavou as mãos e a louça.", []),
        # Not these idioms
        ("Defendemos o jogo limpo.", None),
        ("Quebrou o braço, direito ou não.", None),
        ("Comprou um pano do fundo da loja.", None),
    ],
)
def test_a_paraphrase_takes_the_form_of_the_idiom(offers, sentence, expected):
    assert offers(sentence) == expected


def test_every_verb_of_the_dictionary_can_be_inflected():
    senses = built_in("pt-BR")
    assert len({sense.expression for sense in senses}) >= 500
    texts = (
        text for sense in senses if sense.role == "verb" for text in (sense.expression, *sense.paraphrases)
    )
    verbs = {text.split()[0] for text in texts}
    assert [verb for verb in verbs if "preterite 3s" not in paradigm(verb, "verb", "pt")] == []


def test_idioms_are_rewritten_and_literal_uses_stay():
    pairs = {
        "O meu avô bateu as botas ontem.": "O meu avô morreu ontem.",
        "O fornecedor deixou o cliente na mão.": "O fornecedor (abandonou|deixou) o cliente( sem ajuda)?.",
        "A diretora é muito cabeça-dura.": "A diretora é muito teimosa.",
        "Ele bateu as botas no tapete para tirar a lama.": None,
        "Ele quebrou o braço direito na queda.": None,
    }
    expected = "\n".join(plain or text for text, plain in pairs.items())
    assert re.fullmatch(expected, unidiom.rewrite("\n".join(pairs), lang="pt"))
