"""Ask a small causal model, the definer, what an expression means: alone, and in its sentences."""

from collections.abc import Callable
from functools import lru_cache

from unidiom.lm.caches import model_cache
from unidiom.lm.hub import model_identity
from unidiom.lm.models import Models
from unidiom.paraphrase.best.candidates import is_cased_like
from unidiom.paraphrase.best.slots import sentences_of, written_form
from unidiom.paraphrase.records import Cluster
from unidiom.text.prompts import Prompt
from unidiom.text.spans import Context

_SENTENCES = 2
_WORDS = 13  # on each side of the expression
_REACH = 200  # characters, where words are long or unspaced
_LINES = 40

Definitions = dict[str, dict[str, float]]  # by prompt: each answer's log probability, best first


@lru_cache(maxsize=2)
def _search(
    definer: str, _identity: str, device: str, precision: str
) -> Callable[[str, str], dict[str, float]]:
    from unidiom.lm.lines import LineSearch

    return LineSearch(definer, device, precision)


def _answers(models: Models, definer: str, opening: str, question: str) -> dict[str, float]:
    kept = model_cache(
        "definitions", "unidiom.lm.lines", {definer: models.definer_precision}, opening, _LINES
    )
    if not models.cached or (lines := kept.get(question)) is None:
        search = _search(definer, model_identity(definer), models.device, models.definer_precision)
        lines = [*search(opening, question).items()][:_LINES]
        if models.cached:
            kept.put(question, lines)
    return dict(lines)


def _excerpt(context: Context) -> str:
    before = context.before[-_REACH:].split(" ")[-_WORDS - 1 :]
    after = context.after[:_REACH].split(" ")[:_WORDS]
    return " ".join((" ".join(before) + context.expression + " ".join(after)).split())


def define(models: Models, definer: str, prompt: Prompt, cluster: Cluster) -> Definitions:
    expression = written_form(cluster)
    sentences = "".join(f"{_excerpt(each)}\n" for each in sentences_of(cluster)[:_SENTENCES])

    def ask(opening: str, before: str) -> dict[str, float]:
        answers = _answers(models, definer, opening, f"{before}{expression} =")
        return {text: score for text, score in answers.items() if is_cased_like(text, expression)}

    return {"definition": ask(prompt.alone, ""), "definition_in_context": ask(prompt.in_context, sentences)}
