"""What a causal model reads before it is asked to define an expression. No example is in SemEval."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompt:
    task: str
    examples: tuple[tuple[str, str, str], ...]  # an expression, its paraphrase, and a sentence
    # Branches and rounds. Tokenizers cut all but English finely: `conversa inútil` takes five tokens.
    search: tuple[int, int] = (12, 8)
    search_after_a_lone_sentence: tuple[int, int] = search

    @property
    def alone(self) -> str:
        return f"{self.task}\n\n" + "".join(f"{x} = {y}\n" for x, y, _ in self.examples)

    @property
    def in_context(self) -> str:
        return f"{self.task}\n\n" + "".join(f"{sentence}\n{x} = {y}\n\n" for x, y, sentence in self.examples)


ENGLISH = Prompt(
    "Each expression is followed by a plain paraphrase that can replace it in a sentence.",
    (
        (
            "wild goose chase",
            "futile search",
            "The tip sent the police on a wild goose chase across the county.",
        ),
        ("motor car", "car", "He was the first in the village to own a motor car."),
        ("power cut", "electricity outage", "A power cut left the town in darkness for hours."),
        ("party pooper", "spoilsport", "Don't be such a party pooper, come and dance."),
        ("tax rise", "tax increase", "Voters were angry about the tax rise announced in March."),
        ("back door", "rear entrance", "She slipped out through the back door of the restaurant."),
        (
            "old hand",
            "experienced person",
            "As an old hand at negotiation, he waited for them to speak first.",
        ),
        ("rain shower", "shower", "A brief rain shower interrupted the match."),
        ("job interview", "hiring meeting", "I have a job interview at the bank on Monday."),
        ("bean counters", "accountants", "The bean counters cut our budget again last year."),
    ),
    search=(16, 4),
    # That question is asked for each row of a file. On dev, this narrower search loses nothing there.
    search_after_a_lone_sentence=(6, 4),
)
PORTUGUESE = Prompt(
    "Cada expressão é seguida de uma paráfrase simples que pode substituí-la em uma frase.",
    (
        ("conto do vigário", "golpe", "O aposentado caiu no conto do vigário e perdeu tudo."),
        ("veículo automotor", "veículo", "É proibido estacionar veículo automotor na praça."),
        ("corte de energia", "apagão", "Um corte de energia deixou a cidade às escuras."),
        ("macaco velho", "pessoa experiente", "Macaco velho na política, ele esperou para falar."),
        ("pena capital", "pena de morte", "O país aboliu a pena capital no século passado."),
        ("papo furado", "conversa inútil", "Chega de papo furado, vamos ao que interessa."),
        ("chuva passageira", "chuva rápida", "Uma chuva passageira interrompeu o jogo."),
        ("pano de fundo", "contexto", "A guerra é o pano de fundo do romance."),
        ("preço salgado", "preço alto", "O novo modelo chega às lojas com preço salgado."),
        ("puxa-sacos", "bajuladores", "O diretor vive cercado de puxa-sacos."),
    ),
)
GALICIAN = Prompt(
    "Cada expresión vai seguida dunha paráfrase sinxela que a pode substituír nunha frase.",
    (
        ("conto chinés", "mentira", "Iso da herdanza non é máis ca un conto chinés."),
        ("vehículo automóbil", "vehículo", "Non pode entrar ningún vehículo automóbil na praza."),
        ("corte de luz", "apagamento", "Un corte de luz deixou a vila ás escuras."),
        ("can vello", "persoa experta", "É can vello na política, e agardou para falar."),
        ("pena capital", "pena de morte", "O país aboliu a pena capital no século pasado."),
        ("porta traseira", "entrada posterior", "Saíu pola porta traseira do restaurante."),
        ("chuvia miúda", "chuvia fina", "Unha chuvia miúda interrompeu o partido."),
        ("pedra angular", "base", "A confianza é a pedra angular do acordo."),
        ("punto débil", "debilidade", "A defensa é o punto débil do equipo."),
        ("mestres de escola", "mestres", "Os mestres de escola pediron máis medios."),
    ),
)
