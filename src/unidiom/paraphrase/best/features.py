"""The evidence for each candidate of a cluster, as a table that the weights combine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unidiom.lm.models import Models
from unidiom.lm.sentences import SentenceEncoder
from unidiom.paraphrase.best.candidates import Proposal, Proposer, is_acceptable, is_cased_like
from unidiom.paraphrase.best.definitions import Definitions
from unidiom.paraphrase.best.views import Views, sentences_of, written_form
from unidiom.paraphrase.clustering import unit
from unidiom.paraphrase.generation import count_beams
from unidiom.paraphrase.parts import ENCODER
from unidiom.paraphrase.records import Cluster
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import normal_form
from unidiom.text.languages import language_of
from unidiom.text.spans import Context

_DEFINED = 20  # candidates from each of the definer's prompts
_BEAMS = 10  # of each length, from T5
_UNSAID = -12.0  # stands for the log probability of an answer that the definer did not give
_TOPIC_SENTENCES = 6
_TOPIC_REACH = 120  # characters on each side of the expression
_USUAL_LITERALNESS = 0.35

Features = dict[str, np.ndarray]


@dataclass(frozen=True)
class Evidence:
    form: str
    proposals: tuple[Proposal, ...]
    features: Features  # a value for each proposal; a feature that does not apply is absent


def embed(models: Models, texts: Sequence[str], group: str) -> np.ndarray:
    encoder = SentenceEncoder(ENCODER, models.device)
    return unit(encoder.remembered(texts, group)) if models.cached else encoder(texts)


def gather(models: Models, cluster: Cluster, settings: Settings, definitions: Definitions) -> Evidence:
    """Shapes of candidate that the settings leave out cost nothing. The others' evidence is the same."""
    engine, expression, lang = models.engine, written_form(cluster), settings.lang
    definitions = {
        prompt: {text: score for text, score in answers.items() if is_cased_like(text, expression)}
        for prompt, answers in definitions.items()
    }
    if engine.family == "t5":
        proposals = [
            Proposal(beam.text, "beam", {"context": beam.inner}, beam.inner)
            for beam in count_beams(engine, [cluster], _BEAMS)[0]
            if is_acceptable(beam.text, expression, settings)
        ]
    else:
        defined = [text for answers in definitions.values() for text in [*answers][:_DEFINED]]
        proposals = Proposer(Views.of(engine, cluster, lang), expression, settings, defined).proposals()
    if not proposals:
        return Evidence(cluster.form, (), {})
    features = _likelihoods(proposals, definitions) | _shapes(proposals, cluster.form, lang)
    return Evidence(cluster.form, tuple(proposals), features | _meanings(models, cluster, proposals))


def _likelihoods(proposals: Sequence[Proposal], definitions: Definitions) -> Features:
    features = {view: np.array([each.scores[view] for each in proposals]) for view in proposals[0].scores}
    has_two_parts = np.array(
        [each.shape == "pair" or (each.shape != "beam" and " " in each.text) for each in proposals]
    )
    features["context_of_two"] = features["context"] * has_two_parts
    features["cohesion"] = np.array([each.cohesion for each in proposals])
    for prompt, answers in definitions.items():
        said = {text.lower(): max(score, _UNSAID) for text, score in reversed(answers.items())}
        features[prompt] = np.array([said.get(each.text.lower(), _UNSAID) for each in proposals])
    return features


def _shapes(proposals: Sequence[Proposal], form: str, lang: str) -> Features:
    language, own = language_of(lang), form.split()
    texts = [normal_form(proposal.text, lang).split() for proposal in proposals]
    shapes = np.array([proposal.shape for proposal in proposals])
    has_head = np.array([own[0 if language.head_first else -1] in words for words in texts])
    flags = {
        "head": (shapes == "own_word") & has_head,
        "modifier": (shapes == "own_word") & ~has_head,
        "kept_word": shapes == "kept_word",
        "pair": shapes == "pair",
        "defined": shapes == "defined",
        "particle": [not language.particles.isdisjoint(words) for words in texts],
    }
    if (is_plural := language.is_plural) and len(own) == 2:
        flags["other_number"] = [is_plural(words[-1]) != is_plural(own[-1]) for words in texts]
    return {name: np.array(values, dtype=float) for name, values in flags.items()}


def _meanings(models: Models, cluster: Cluster, proposals: Sequence[Proposal]) -> Features:
    """Cosines of sentence embeddings."""
    phrases = [cluster.form, *(each.text for each in proposals)]
    sentences = [surroundings(each) for each in sentences_of(cluster)[:_TOPIC_SENTENCES]]
    texts = [*phrases, *(word for phrase in phrases for word in phrase.lower().split()), *sentences]
    vectors = dict(zip(texts, embed(models, texts, cluster.form), strict=True))
    expression, candidates = vectors[cluster.form], np.array([vectors[each.text] for each in proposals])
    topic = unit(np.mean([vectors[sentence] for sentence in sentences], axis=0))
    # The slot's expected meaning: a blend of the single words that the context alone suggests.
    votes = np.array([np.exp(each.inner / 2) * (each.shape in ("single", "beam")) for each in proposals])
    keeps_a_word = np.array([each.shape in ("own_word", "kept_word") for each in proposals])

    def word_similarity(proposal: Proposal) -> float:
        """Of each new word to the word that it replaces."""
        words, own = proposal.text.lower().split(), cluster.form.split()
        if len(words) == 1:
            return 0.0 if words[0] in own else max(vectors[words[0]] @ vectors[each] for each in own)
        pairs = [(new, old) for new, old in zip(words, own, strict=False) if new != old]
        return sum(vectors[new] @ vectors[old] for new, old in pairs) / max(1, len(pairs))

    return {
        "similarity": candidates @ expression,
        "word_similarity": np.array([word_similarity(each) for each in proposals]),
        "topic": candidates @ topic,
        "expectation": candidates @ unit(votes @ candidates),
        # An expression that resembles its own sentences means what it says, so its words are worth keeping.
        "literalness": keeps_a_word * (expression @ topic - _USUAL_LITERALNESS),
    }


def surroundings(context: Context) -> str:
    return context.before[-_TOPIC_REACH:] + context.after[:_TOPIC_REACH].lstrip()
