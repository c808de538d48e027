"""The definer, with SmolLM2-135M."""

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from unidiom.evaluate.semeval import read_pairs
from unidiom.lm import lines
from unidiom.lm.hub import model_folder
from unidiom.lm.probes import Question
from unidiom.text.languages import language_of

DEFINER = "HuggingFaceTB/SmolLM2-135M-Instruct"
OPENING = "Synonyms:\nbig = large\nmotor car = automobile\n"
SWAN_SONG, RED_TAPE = (Question(OPENING, f"{text} =", 16, 4) for text in ("swan song", "red tape"))
ROUNDING = 0.01  # of keys and values to 16 bits


@pytest.fixture(scope="module")
def search():
    return lines.LineSearch(DEFINER, "cpu", "float32")


def test_the_tree_scores_each_line_as_a_pass_of_its_own_would(search):
    network = AutoModelForCausalLM.from_pretrained(model_folder(DEFINER), dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(model_folder(DEFINER))
    _, found = search(
        [Question("Birds:\n", "A swan sang.\nswan =", 6, 8), Question(OPENING, "cellular phone =", 16, 4)]
    )
    prompt = tokenizer(OPENING + "cellular phone =").input_ids
    assert "mobile phone" in [*found][:5]
    assert [*found.values()] == sorted(found.values(), reverse=True)
    for text in [*found][:5]:
        ids = torch.tensor(prompt + tokenizer(f" {text}\n").input_ids)
        with torch.inference_mode():
            steps = network(ids[None]).logits[0, :-1].log_softmax(-1).gather(1, ids[1:, None])
        assert found[text] == pytest.approx(float(steps[len(prompt) - 1 :].sum()), abs=ROUNDING)


def test_an_answer_does_not_depend_on_the_questions_before_or_beside_it(search):
    (first,) = search([SWAN_SONG])
    _, beside = search([Question(OPENING, "swan lake <|im_end|> =", 16, 4), SWAN_SONG])
    assert beside == pytest.approx(first, abs=ROUNDING)
    assert search([SWAN_SONG]) == [first]


def test_a_line_may_have_as_many_tokens_as_its_own_question_has_rounds(search):
    opening = "Repita:\nconversa inútil = conversa inútil\nchuva passageira = chuva passageira\n"
    short, long = search([Question(opening, "conversa inútil =", 4, rounds) for rounds in (4, 8)])
    assert "conversa inútil" not in short
    assert next(iter(long)) == "conversa inútil"


def test_a_batch_that_runs_out_of_memory_half_way_is_asked_again_in_halves(search, monkeypatch):
    def fail_if_large(_layer, inputs):
        if inputs[0].shape[1] > 16:
            raise torch.OutOfMemoryError

    expected = search([SWAN_SONG, RED_TAPE])
    monkeypatch.setattr(search._batcher, "tokens", 1000)
    with search._network.model.layers[3].register_forward_pre_hook(fail_if_large):
        assert search([SWAN_SONG, RED_TAPE]) == [pytest.approx(each, abs=ROUNDING) for each in expected]


@pytest.mark.parametrize("lang", ["en", "pt", "gl"])
def test_no_worked_example_is_in_the_benchmark(semeval, lang):
    pairs = [pair for path in semeval.values() for pair in read_pairs(path)]
    names = {pair.expression.lower() for pair in pairs if pair.expression}
    assert "swan song" in names
    examples = language_of(lang).prompt.examples
    assert all(name in sentence.lower() for name, _, sentence in examples)
    assert not names & {form for name, _, _ in examples for form in (name, name.removesuffix("s"))}
