"""Ask a small causal model, the definer, what an expression means: alone, and in its sentences."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from unidiom.lm.caches import model_cache
from unidiom.lm.hub import model_identity
from unidiom.lm.models import Models
from unidiom.lm.probes import Question
from unidiom.paraphrase.best.candidates import is_cased_like
from unidiom.paraphrase.best.room import check_room
from unidiom.paraphrase.best.slots import sentences_of, written_form
from unidiom.paraphrase.best.spelling import Speller
from unidiom.paraphrase.records import Cluster
from unidiom.paraphrase.settings import Settings
from unidiom.text.languages import language_of
from unidiom.text.prompts import Prompt
from unidiom.text.spans import Context

_SENTENCES = 2
_WORDS = 13  # on each side of the expression
_REACH = 200  # characters, where words are long or unspaced
_LINES = 40
_ASKED_AT_ONCE = 24  # also the most questions that a crash can lose

Definitions = dict[str, dict[str, float]]  # by prompt: each answer's log probability, best first


@lru_cache(maxsize=2)
def _search(
    definer: str, _identity: str, device: str, precision: str
) -> Callable[[Sequence[Question]], list[dict[str, float]]]:
    from unidiom.lm.lines import LineSearch

    return LineSearch(definer, device, precision)


def _answers(models: Models, settings: Settings, questions: Sequence[Question]) -> list[dict[str, float]]:
    definer, precision = settings.definer, models.definer_precision
    kept = model_cache("definitions", "unidiom.lm.lines", {definer: precision}, _LINES)
    answers = {question: kept.get(question) if models.cached else None for question in questions}
    new = [question for question, lines in answers.items() if lines is None]
    for start in range(0, len(new), _ASKED_AT_ONCE):
        check_room(models, settings)
        search = _search(definer, model_identity(definer), models.device, precision)
        batch = new[start : start + _ASKED_AT_ONCE]
        for question, lines in zip(batch, search(batch), strict=True):
            answers[question] = [*lines.items()][:_LINES]
            if models.cached:
                kept.put(question, answers[question])
    return [dict(answers[question] or ()) for question in questions]


def _excerpt(context: Context) -> str:
    before = context.before[-_REACH:].split(" ")[-_WORDS - 1 :]
    after = context.after[:_REACH].split(" ")[:_WORDS]
    return " ".join((" ".join(before) + context.expression + " ".join(after)).split())


def _questions(cluster: Cluster, prompt: Prompt) -> tuple[Question, Question]:
    asked, sentences = f"{written_form(cluster)} =", sentences_of(cluster)[:_SENTENCES]
    before = "".join(f"{_excerpt(each)}\n" for each in sentences)
    after = prompt.search_after_a_lone_sentence if len(sentences) == 1 else prompt.search
    return Question(prompt.alone, asked, *prompt.search), Question(prompt.in_context, before + asked, *after)


def define(models: Models, clusters: Sequence[Cluster], settings: Settings) -> list[Definitions]:
    prompt = language_of(settings.lang).prompt
    if not (prompt and settings.has_definer) or models.is_t5:
        return [{} for _ in clusters]
    questions = [question for cluster in clusters for question in _questions(cluster, prompt)]
    answers = iter(_answers(models, settings, questions))
    return [
        {
            name: _usable(next(answers), cluster, settings.lang)
            for name in ("definition", "definition_in_context")
        }
        for cluster in clusters
    ]


def _usable(answers: dict[str, float], cluster: Cluster, lang: str) -> dict[str, float]:
    """Answers that are one once they are respelled add up."""
    speller, expression = Speller(lang, sentences_of(cluster)), written_form(cluster)
    usable: dict[str, float] = {}
    for text, score in answers.items():
        if is_cased_like(text, expression) and (own := speller.respelled(text)):
            usable[own] = float(np.logaddexp(usable.get(own, -np.inf), score))
    return dict(sorted(usable.items(), key=lambda answer: -answer[1]))
