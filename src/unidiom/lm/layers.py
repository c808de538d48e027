"""BERT, DistilBERT, RoBERTa and XLM-R are one network under different names. This takes it apart."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn

from unidiom.lm.kernels import Linear, linear

_BERT_LAYER = (
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
)
_DISTILBERT_LAYER = (
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm"
)
_ROBERTA = ("encoder.layer", _BERT_LAYER, "lm_head.dense lm_head.layer_norm")
# For each model type: where its layers are, the parts of a layer, and the parts of the head's transform.
_NAMES = {
    "bert": (
        "encoder.layer",
        _BERT_LAYER,
        "cls.predictions.transform.dense cls.predictions.transform.LayerNorm",
    ),
    "distilbert": ("transformer.layer", _DISTILBERT_LAYER, "vocab_transform vocab_layer_norm"),
    "roberta": _ROBERTA,
    "xlm-roberta": _ROBERTA,
}


@dataclass(frozen=True)
class Layer:
    query_key_value: Linear
    mix: Linear
    mix_norm: nn.Module
    expand: Linear
    contract: Linear
    output_norm: nn.Module

    def after_attention(self, states: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        states = self.mix_norm(states + self.mix(attended))
        return self.output_norm(states + self.contract(self.expand(states)))


class Stack:
    """Embeddings, layers and the head's transform, over a flat list of tokens with no padding."""

    def __init__(self, network: Any, dtype: torch.dtype) -> None:
        layers, parts, head = _NAMES[network.config.model_type]
        self.heads = network.config.num_attention_heads
        self._embeddings = network.base_model.embeddings
        self._first_position = (
            network.config.pad_token_id + 1 if "roberta" in network.config.model_type else 0
        )
        dense, self._head_norm = map(network.get_submodule, head.split())
        self._head_dense = linear(dense.weight, dense.bias, torch.float32, gelu=True)
        self.layers = []
        for layer in network.base_model.get_submodule(layers):
            *attention, mix, mix_norm, expand, contract, output_norm = map(layer.get_submodule, parts.split())
            weight = torch.cat([part.weight for part in attention])
            self.layers.append(
                Layer(
                    linear(weight, torch.cat([part.bias for part in attention]), dtype),
                    linear(mix.weight, mix.bias, dtype),
                    mix_norm,
                    linear(expand.weight, expand.bias, dtype, gelu=True),
                    linear(contract.weight, contract.bias, dtype),
                    output_norm,
                )
            )

    def embed(self, ids: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        return self._embeddings(input_ids=ids[None], position_ids=positions[None] + self._first_position)[0]

    def transform(self, states: torch.Tensor) -> torch.Tensor:
        return self._head_norm(self._head_dense(states))
