"""Load weights and tokenizers safely: no code from the checkpoint runs, and no layer is left random."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
import transformers

from unidiom.errors import UnidiomError, first_line
from unidiom.lm.devices import within_memory
from unidiom.lm.hub import model_folder

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()

# The one SpanBERT checkpoint that keeps its head was saved by fairseq, with every name under "decoder.".
_FAIRSEQ_NAMES = {r"^decoder\.bert\.": "bert.", r"^decoder\.cls\.": "cls."}


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        with within_memory():
            yield
    except UnidiomError:
        raise
    except Exception as error:  # a bad checkpoint fails in many libraries, each in its own way
        raise UnidiomError(f"cannot load the model {name}: {first_line(error)}") from error


def load_tokenizer(name: str) -> Any:
    with loading(name):
        load = partial(
            transformers.AutoTokenizer.from_pretrained, model_folder(name), trust_remote_code=False
        )
        tokenizer = load()
        if loses_capitals(name, tokenizer):
            tokenizer = load(do_lower_case=False)
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise UnidiomError(f"cannot load the model {name}: its tokenizer's files are missing")
    return tokenizer


def loses_capitals(name: str, tokenizer: Any) -> bool:
    """A bare vocab.txt, such as SpanBERT's, gets a tokenizer that lower-cases, whatever its tokens are."""
    if not getattr(tokenizer, "do_lower_case", False):
        return False
    stated = model_folder(name) / "tokenizer_config.json"
    if stated.exists() and b"do_lower_case" in stated.read_bytes():
        return False
    return sum(token.istitle() for token in tokenizer.get_vocab()) > len(tokenizer) / 20


def load_network(
    auto_class: Any, name: str, head: str, dtype: torch.dtype = torch.float32, **options: Any
) -> Any:
    with loading(name):
        folder = model_folder(name)
        config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
        if type(config) not in auto_class._model_mapping:
            raise UnidiomError(f"the model {name} has no {head} head: it is a {config.model_type} model")
        if config.model_type == "bert":
            options["key_mapping"] = _FAIRSEQ_NAMES
        network, report = auto_class.from_pretrained(
            folder,
            dtype=dtype,
            trust_remote_code=False,
            weights_only=True,
            output_loading_info=True,
            **options,
        )
    if missing := sorted(report["missing_keys"]):
        raise UnidiomError(
            f"the model {name} has no {head} head (it lacks {missing[0]}); use a checkpoint saved with one"
        )
    return network.eval().requires_grad_(False)


def count_parameters(name: str) -> int:
    """Tied weights count once. Only the checkpoint says which they are: T5's config calls every head tied."""
    with loading(name):
        config = transformers.AutoConfig.from_pretrained(model_folder(name), trust_remote_code=False)
        kinds = (
            transformers.AutoModelForMaskedLM,
            transformers.AutoModelForSeq2SeqLM,
            transformers.AutoModelForCausalLM,
        )
        auto_class = next(kind for kind in kinds if type(config) in kind._model_mapping)
    return load_network(auto_class, name, "language-model").num_parameters()
