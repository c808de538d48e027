"""Checkpoints of other shapes, each a tiny model with random weights."""

import shutil

import pytest
import sentencepiece
import torch
import transformers

from unidiom import Paraphraser
from unidiom.lm.causal import LocalModel
from unidiom.lm.hub import model_folder
from unidiom.lm.lines import LineSearch
from unidiom.lm.loading import load_tokenizer
from unidiom.lm.models import Models
from unidiom.lm.probes import Probe, Question
from unidiom.lm.sentences import load_sentence_model
from unidiom.text.expressions import locate

SENTENCE = "This film, he says, is his swan song as a director of big pictures."
TINY = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}


def saved(folder, auto_class, config, tokenizer=None):
    transformers.set_seed(0)
    (network := auto_class.from_config(config).eval()).save_pretrained(folder)
    if tokenizer:
        transformers.AutoTokenizer.from_pretrained(tokenizer).save_pretrained(folder)
    return network


@pytest.mark.parametrize(
    ("config", "engine_name"),
    [
        (transformers.AlbertConfig(**TINY, embedding_size=8, vocab_size=30522), "fast"),
        (transformers.AlbertConfig(**TINY, embedding_size=8, vocab_size=30522, num_hidden_groups=2), "exact"),
        (transformers.ModernBertConfig(**TINY, vocab_size=30522, pad_token_id=0), "fast"),
        (transformers.ModernBertConfig(**TINY, vocab_size=30522, pad_token_id=0, local_attention=8), "exact"),
        (transformers.ElectraConfig(**TINY, embedding_size=8), "exact"),
    ],
    ids=lambda value: getattr(value, "model_type", value),
)
def test_other_masked_models_answer_as_their_own_code_does(config, engine_name, tiny_bert, tmp_path, caplog):
    config.initializer_range = 0.5  # so that the context matters
    network = saved(tmp_path, transformers.AutoModelForMaskedLM, config, tiny_bert)
    models = Models(str(tmp_path), "fast", precision="float32")
    engine, mask = models.engine, models.engine.vocabulary.mask
    texts = (SENTENCE, "What a swan song it was.", f"{'So long ago, ' * 20}it was a swan song.")
    frames = [engine.frame(locate(text, "swan song")) for text in texts]
    probes = [Probe(frame, (2000,), "hidden", (1, 4), exactly=True) for frame in frames]
    for probe, answer in zip(probes, engine.run(probes), strict=True):
        expected = network(torch.tensor([probe.ids(mask)])).logits[0].log_softmax(-1)
        assert answer == pytest.approx(
            expected[probe.hidden_positions, probe.hidden_tokens].tolist(), abs=5e-3
        )
    assert models.engine_name == engine_name
    assert ("does not cover" in caplog.text) == (engine_name == "exact")
    assert Paraphraser(model=tmp_path, method="paper")(SENTENCE, "swan song").paraphrases[0].outer < 0


def test_t5_with_only_a_sentencepiece_file(tmp_path):
    config = transformers.T5Config(
        d_model=16, d_kv=8, d_ff=32, num_layers=1, num_heads=2, feed_forward_proj="gated-gelu",
        tie_word_embeddings=False, decoder_start_token_id=0,
    )  # fmt: skip
    saved(tmp_path, transformers.AutoModelForSeq2SeqLM, config)
    shutil.copy(model_folder("google-t5/t5-small") / "spiece.model", tmp_path)
    engine = Models(str(tmp_path), "exact").engine
    frame = engine.frame(locate(SENTENCE, "swan song"))
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(tmp_path / "spiece.model"))
    assert list(frame.left) == pieces.encode("This film, he says, is his")
    assert engine.vectors([frame]).shape == (1, 16)


@pytest.mark.parametrize("word", ["Paris", "paris"])
def test_a_bare_vocabulary_is_read_in_its_own_case(tmp_path, word):
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "in", "to", word]
    saved(
        tmp_path, transformers.AutoModelForMaskedLM, transformers.BertConfig(**TINY, vocab_size=len(tokens))
    )
    (tmp_path / "vocab.txt").write_text("\n".join(tokens))
    for tokenizer in (load_tokenizer(str(tmp_path)), load_sentence_model(str(tmp_path), "cpu").tokenizer):
        assert tokenizer.tokenize("in Paris") == ["in", word]


@pytest.fixture(scope="module")
def hybrid(tmp_path_factory):
    """A state-space layer and an attention layer, as in Jamba."""
    folder = tmp_path_factory.mktemp("hybrid")
    config = transformers.JambaConfig(
        **TINY, num_key_value_heads=2, vocab_size=49152, attn_layer_period=2, attn_layer_offset=1,
        num_experts=1, use_mamba_kernels=False, initializer_range=0.3,
    )  # fmt: skip
    saved(
        folder, transformers.AutoModelForCausalLM, config, model_folder("HuggingFaceTB/SmolLM2-135M-Instruct")
    )
    return str(folder)


def test_a_hybrid_model_replies_as_it_would_generate(hybrid):
    network, tokenizer = transformers.AutoModelForCausalLM.from_pretrained(hybrid), load_tokenizer(hybrid)
    model = LocalModel(hybrid, "cpu")
    for prompt in ("The capital of France is", "The capital of Italy is"):
        ids = tokenizer(prompt, return_tensors="pt").input_ids
        expected = network.generate(ids, max_new_tokens=10, do_sample=False)[0, ids.shape[1] :]
        assert model(prompt) == tokenizer.decode(expected)


def test_a_hybrid_definer_scores_each_line_as_a_pass_of_its_own_would(hybrid):
    network = transformers.AutoModelForCausalLM.from_pretrained(hybrid, dtype=torch.bfloat16).float()
    search, tokenizer = LineSearch(hybrid, "cpu", "float32"), load_tokenizer(hybrid)
    _, found = search([Question("big = large\n", text, 4, 4) for text in ("swan song =", "red tape =")])
    prompt = tokenizer("big = large\nred tape =").input_ids
    scores = []
    for text in (f"{space}{next(iter(found))}\n" for space in ("", " ")):
        ids = torch.tensor(prompt + tokenizer(text).input_ids)
        steps = network(ids[None]).logits[0, :-1].log_softmax(-1).gather(1, ids[1:, None])
        scores.append(steps[len(prompt) - 1 :].sum().item())
    assert max(found.values()) == pytest.approx(max(scores), abs=0.002)
