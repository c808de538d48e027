"""The evidence for each candidate of a cluster, as a table that the weights combine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unidiom.lm.engine import Engine
from unidiom.lm.models import Models
from unidiom.paraphrase.best.candidates import Proposal, Proposer, is_acceptable
from unidiom.paraphrase.best.definitions import Definitions, define
from unidiom.paraphrase.best.slots import Slot, sentences_of, written_form
from unidiom.paraphrase.best.spelling import Speller
from unidiom.paraphrase.generation import count_beams
from unidiom.paraphrase.records import Cluster
from unidiom.paraphrase.settings import Settings
from unidiom.text.expressions import normal_form
from unidiom.text.languages import language_of

_DEFINED = 20  # candidates from each of the definer's prompts
_BEAMS = 10  # of each length, from T5
_UNSAID = -12.0  # stands for the log probability of an answer that the definer did not give

Features = dict[str, np.ndarray]


@dataclass(frozen=True)
class Evidence:
    form: str
    proposals: tuple[Proposal, ...]
    features: Features  # a value for each proposal; a feature that does not apply is absent


def gather(models: Models, clusters: Sequence[Cluster], settings: Settings) -> list[Evidence]:
    """Shapes of candidate that the settings leave out cost nothing. The others' evidence is the same."""
    defined = zip(clusters, define(models, clusters, settings), strict=True)
    return [_evidence(models.engine, cluster, definitions, settings) for cluster, definitions in defined]


def _evidence(engine: Engine, cluster: Cluster, definitions: Definitions, settings: Settings) -> Evidence:
    expression, lang = written_form(cluster), settings.lang
    if engine.family == "t5":
        speller = Speller(lang, sentences_of(cluster))
        proposals = [
            Proposal(beam.text, "beam", beam.inner, beam.inner)
            for beam in count_beams(engine, [cluster], _BEAMS)[0]
            if is_acceptable(beam.text, expression, settings) and speller.knows(beam.text)
        ]
    else:
        defined = [text for answers in definitions.values() for text in [*answers][:_DEFINED]]
        proposals = Proposer(Slot(engine, cluster, lang), expression, settings, defined).proposals()
    if not proposals:
        return Evidence(cluster.form, (), {})
    return Evidence(cluster.form, tuple(proposals), _features(proposals, definitions, cluster.form, lang))


def _features(proposals: Sequence[Proposal], definitions: Definitions, form: str, lang: str) -> Features:
    own, texts = form.split(), [normal_form(each.text, lang).split() for each in proposals]
    shapes = np.array([each.shape for each in proposals])
    has_head = np.array([own[0 if language_of(lang).head_first else -1] in words for words in texts])
    features = {
        "context": np.array([each.score for each in proposals]),
        "cohesion": np.array([each.cohesion for each in proposals]),
        "head": (shapes == "own_word") & has_head,
        "modifier": (shapes == "own_word") & ~has_head,
        **{shape: shapes == shape for shape in ("kept_word", "defined")},
    }
    for prompt, answers in definitions.items():
        said = {text.lower(): max(score, _UNSAID) for text, score in reversed(answers.items())}
        features[prompt] = np.array([said.get(each.text.lower(), _UNSAID) for each in proposals])
    if definitions:
        features["either"] = np.logaddexp.reduce([features[prompt] for prompt in definitions])
    return {name: values.astype(float) for name, values in features.items()}
