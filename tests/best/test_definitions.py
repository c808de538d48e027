"""The definer, with SmolLM2-135M."""

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from unidiom.evaluate.semeval import read_pairs
from unidiom.lm import lines
from unidiom.lm.hub import model_folder
from unidiom.text.languages import language_of

DEFINER = "HuggingFaceTB/SmolLM2-135M-Instruct"
OPENING = "Synonyms:\nbig = large\nmotor car = automobile\n"


@pytest.fixture(scope="module")
def search():
    return lines.LineSearch(DEFINER, "cpu", "float32")


def test_the_tree_scores_each_line_as_a_pass_of_its_own_would(search):
    network = AutoModelForCausalLM.from_pretrained(model_folder(DEFINER), dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(model_folder(DEFINER))
    found, prompt = search(OPENING, "cellular phone ="), tokenizer(OPENING + "cellular phone =").input_ids
    assert "mobile phone" in [*found][:5]
    assert [*found.values()] == sorted(found.values(), reverse=True)
    for text in [*found][:5]:
        ids = torch.tensor(prompt + tokenizer(f" {text}\n").input_ids)
        with torch.inference_mode():
            steps = network(ids[None]).logits[0, :-1].log_softmax(-1).gather(1, ids[1:, None])
        assert found[text] == pytest.approx(float(steps[len(prompt) - 1 :].sum()), abs=0.002)


def test_an_answer_does_not_depend_on_the_question_before_it(search):
    first = search(OPENING, "swan song =")
    search(OPENING, "swan lake <|im_end|> =")
    assert search(OPENING, "swan song =") == first


@pytest.mark.parametrize("lang", ["en", "pt", "gl"])
def test_no_worked_example_is_in_the_benchmark(semeval, lang):
    pairs = [pair for path in semeval.values() for pair in read_pairs(path)]
    names = {pair.expression.lower() for pair in pairs if pair.expression}
    assert "swan song" in names
    examples = language_of(lang).prompt.examples
    assert all(name in sentence.lower() for name, _, sentence in examples)
    assert not names & {form for name, _, _ in examples for form in (name, name.removesuffix("s"))}
