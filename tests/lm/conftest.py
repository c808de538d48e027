import pytest

from unidiom.lm.hub import model_folder


@pytest.fixture(scope="session")
def tiny_llama(tmp_path_factory):
    """A causal model with random weights, and SmolLM2's tokenizer."""
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM, set_seed

    set_seed(0)
    folder = tmp_path_factory.mktemp("tiny-llama")
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    LlamaForCausalLM(LlamaConfig(**shape, vocab_size=49152, initializer_range=0.3)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(model_folder("HuggingFaceTB/SmolLM2-135M-Instruct")).save_pretrained(folder)
    return str(folder)
