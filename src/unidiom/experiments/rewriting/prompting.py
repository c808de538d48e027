"""The obvious alternative to `rewrite`: ask an instruction-tuned model."""

from collections.abc import Mapping, Sequence

from unidiom.evaluate.pie import read_pie
from unidiom.evaluate.sampling import part_of, sample
from unidiom.store.atomic import write_json

_INSTRUCTION = (
    "Rewrite the user's sentence with its idioms put in plain words. Change nothing else. "
    "Answer with the sentence alone."
)
_EXAMPLES = {
    "She was over the moon about her new job.": "She was delighted about her new job.",
    "After two losses, they threw in the towel.": "After two losses, they gave up.",
}


def prompted_rewritings(model: str, sentences: Sequence[str]) -> list[str]:
    from unidiom.lm.instructed import InstructedModel

    return InstructedModel(model)(_INSTRUCTION, _EXAMPLES, sentences)


def prompt_on_pie(out: str, files: Mapping[str, str], model: str, pairs: int, seed: int) -> None:
    chosen = sample((pair for pair in read_pie(files["pie"]) if part_of(pair.idiom) == "test"), pairs, seed)
    write_json(out, {"model": model, "texts": prompted_rewritings(model, [pair.text for pair in chosen])})
