"""Models beyond BERT, and models that must be refused."""

import json
import shutil

import pytest
import torch
from safetensors.torch import load_file
from transformers import BertModel

from unidiom import Paraphraser, UnidiomError
from unidiom.lm.loading import count_parameters
from unidiom.lm.models import Models
from unidiom.lm.sentences import SentenceEncoder
from unidiom.paraphrase.reranking import RERANKERS
from unidiom.text.expressions import locate

T5_MODELS = ["google-t5/t5-small", "google/flan-t5-small"]
SENTENCE = "This film, he says, is his swan song as a director of big pictures."


def paraphrases(model, **settings):
    return Paraphraser(model=model, method="paper", **settings)(SENTENCE, "swan song").paraphrases


def without_weights(model, folder):
    return shutil.copytree(model, folder, ignore=shutil.ignore_patterns("*.safetensors"))


@pytest.mark.parametrize("model", T5_MODELS)
def test_t5_counts_beams_and_reranks_the_same_candidates(model):
    plain, reranked = (paraphrases(model, rerank=mode) for mode in ("none", "span"))
    assert {each.text.lower() for each in plain} == {each.text.lower() for each in reranked}
    assert plain
    assert all(1 <= len(each.text.split()) <= 2 and each.outer is None for each in plain)
    assert [each.outer for each in reranked] == sorted((each.outer for each in reranked), reverse=True)


@pytest.mark.parametrize("model", T5_MODELS)
def test_t5_fills_the_slot_whether_or_not_it_knows_its_sentinel(model):
    sentence = "Police say the goods were sold on the black market for twice the price."
    found = Paraphraser(model=model, method="paper", rerank="none")(sentence, "black market").paraphrases
    assert "street" in [each.text for each in found]


def test_a_hidden_span_is_five_tokens_clear_of_the_slot(tiny_bert):
    engine = Models(str(tiny_bert), "exact").engine
    frame = engine.frame(locate(SENTENCE, "swan song"))
    spans = {tuple(RERANKERS["span"](engine, [frame], 5, seed)[0]) for seed in range(30)}
    assert len(spans) > 2
    for span in spans:
        assert span == tuple(range(span[0], span[0] + 5))
        assert span[-1] < len(frame.left) or span[0] >= len(frame.left)
        assert engine.vocabulary.decode([frame.tokens[at] for at in span]).count(",") <= 1


def test_spanberts_own_checkpoint_layout_keeps_its_head(tiny_bert, tmp_path):
    folder = without_weights(tiny_bert, tmp_path / "spanbert")
    weights = {f"decoder.{name}": value for name, value in load_file(tiny_bert / "model.safetensors").items()}
    torch.save(weights, folder / "pytorch_model.bin")
    assert paraphrases(str(folder), rerank="span") == paraphrases(str(tiny_bert), rerank="span")


def test_a_checkpoint_without_a_head_is_refused(tiny_bert, tmp_path):
    BertModel.from_pretrained(tiny_bert).save_pretrained(
        folder := without_weights(tiny_bert, tmp_path / "bare")
    )
    with pytest.raises(UnidiomError, match="has no masked-LM head"):
        paraphrases(str(folder))


def test_loading_never_runs_a_checkpoints_code(tiny_bert, tmp_path):
    marker = tmp_path / "ran"

    class Payload:
        def __reduce__(self):
            return open, (str(marker), "w")

    folder = without_weights(tiny_bert, tmp_path / "pickled")
    torch.save({"weight": Payload()}, folder / "pytorch_model.bin")
    with pytest.raises(UnidiomError, match="cannot load the model"):
        paraphrases(str(folder))
    assert not marker.exists()
    (folder / "modules.json").write_text(json.dumps([{"type": "custom.Module"}]))
    with pytest.raises(UnidiomError, match="asks to run its own code"):
        SentenceEncoder(str(folder))(["text"])


@pytest.mark.parametrize(
    ("model", "millions"),
    [("google-bert/bert-base-uncased", 110), ("google-t5/t5-small", 61), ("google/flan-t5-small", 77)],
)
def test_parameters_are_counted_from_the_model(model, millions):
    assert round(count_parameters(model) / 1e6) == millions
