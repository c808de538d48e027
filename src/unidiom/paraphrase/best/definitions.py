"""Ask a small causal model, the definer, what an English expression means: alone, and in its sentences.

The worked examples were written for this prompt. None of their expressions is in SemEval.
"""

from collections.abc import Callable
from functools import lru_cache

from unidiom.lm.caches import model_cache
from unidiom.lm.hub import model_identity
from unidiom.lm.models import Models
from unidiom.paraphrase.best.views import sentences_of, written_form
from unidiom.paraphrase.records import Cluster
from unidiom.text.spans import Context

EXAMPLES = (
    ("wild goose chase", "futile search", "The tip sent the police on a wild goose chase across the county."),
    ("motor car", "car", "He was the first in the village to own a motor car."),
    ("power cut", "electricity outage", "A power cut left the town in darkness for hours."),
    ("party pooper", "spoilsport", "Don't be such a party pooper, come and dance."),
    ("tax rise", "tax increase", "Voters were angry about the tax rise announced in March."),
    ("back door", "rear entrance", "She slipped out through the back door of the restaurant."),
    ("old hand", "experienced person", "As an old hand at negotiation, he waited for them to speak first."),
    ("rain shower", "shower", "A brief rain shower interrupted the match."),
    ("job interview", "hiring meeting", "I have a job interview at the bank on Monday."),
    ("bean counters", "accountants", "The bean counters cut our budget again last year."),
)
_TASK = "Each expression is followed by a plain paraphrase that can replace it in {} sentence.\n\n"
_ALONE = _TASK.format("a") + "".join(f"{x} = {y}\n" for x, y, _ in EXAMPLES)
_IN_CONTEXT = _TASK.format("the") + "".join(f"{sentence}\n{x} = {y}\n\n" for x, y, sentence in EXAMPLES)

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


def define(models: Models, definer: str, cluster: Cluster) -> Definitions:
    question = f"{written_form(cluster)} ="
    sentences = "".join(f"{_excerpt(each)}\n" for each in sentences_of(cluster)[:_SENTENCES])
    return {
        "definition": _answers(models, definer, _ALONE, question),
        "definition_in_context": _answers(models, definer, _IN_CONTEXT, sentences + question),
    }
