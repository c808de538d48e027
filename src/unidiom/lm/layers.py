"""The networks that the fast engine covers, taken apart to run over a flat list of tokens with no padding."""

from typing import Any

import torch
from torch import nn
from torch.nn.functional import gelu

from unidiom.lm.kernels import Linear, linear

_BERT_LAYER = (
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
)
_DISTILBERT_LAYER = (
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
    "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm"
)
_ALBERT_LAYER = (
    "attention.query attention.key attention.value attention.dense "
    "attention.LayerNorm ffn ffn_output full_layer_layer_norm"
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
    "albert": (
        "encoder.albert_layer_groups.0.albert_layers",
        _ALBERT_LAYER,
        "predictions.dense predictions.LayerNorm",
    ),
}


def _taken(module: nn.Linear, precision: str) -> Linear:
    """The module gives up its weights, so that they are not held in two precisions."""
    product = linear(module, precision)
    del module.weight
    return product


class _BertLayer:
    def __init__(self, parts: list[Any], precision: str) -> None:
        *attention, mix, self._mix_norm, expand, contract, self._output_norm = parts
        *self._projections, self._mix, self._expand, self._contract = (
            _taken(each, precision) for each in (*attention, mix, expand, contract)
        )

    def query_key_value(self, states: torch.Tensor, _positions: torch.Tensor) -> torch.Tensor:
        return torch.cat([project(states) for project in self._projections], 1).float()

    def after_attention(self, states: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        states = self._mix_norm(states + self._mix(attended))
        return self._output_norm(states + self._contract(gelu(self._expand(states))))


class BertStack:
    """BERT, DistilBERT, RoBERTa and XLM-R are one network under different names. ALBERT repeats one layer."""

    def __init__(self, network: Any, precision: str) -> None:
        config, base = network.config, network.base_model
        path, parts, head = _NAMES[config.model_type]
        layers = [
            _BertLayer([*map(each.get_submodule, parts.split())], precision)
            for each in base.get_submodule(path)
        ]
        self.layers = layers * (config.num_hidden_layers // len(layers))
        self._embeddings = base.embeddings
        self._first_position = config.pad_token_id + 1 if "roberta" in config.model_type else 0
        self._widen = (
            base.encoder.embedding_hidden_mapping_in if config.model_type == "albert" else nn.Identity()
        )
        self._head_dense, self._head_norm = map(network.get_submodule, head.split())

    def embed(self, ids: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        places = positions[None] + self._first_position
        return self._widen(self._embeddings(input_ids=ids[None], position_ids=places)[0])

    def transform(self, states: torch.Tensor) -> torch.Tensor:
        return self._head_norm(gelu(self._head_dense(states)))


class _ModernLayer:
    def __init__(self, layer: Any, rotary: nn.Module, precision: str) -> None:
        self._layer, self._rotary = layer, rotary
        products = (layer.attn.Wqkv, layer.attn.Wo, layer.mlp.Wi, layer.mlp.Wo)
        self._project, self._mix, self._expand, self._contract = (
            _taken(each, precision) for each in products
        )

    def query_key_value(self, states: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        from transformers.models.modernbert.modeling_modernbert import apply_rotary_pos_emb

        projected = self._project(self._layer.attn_norm(states)).float()
        query, key, value = projected.unflatten(1, (3, -1, self._layer.attn.head_dim)).unbind(1)
        cos, sin = self._rotary(states, positions[None], self._layer.attention_type)
        return torch.stack([*apply_rotary_pos_emb(query, key, cos[0], sin[0]), value], 1).flatten(1)

    def after_attention(self, states: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        states = states + self._mix(attended)
        signal, gate = self._expand(self._layer.mlp_norm(states)).chunk(2, -1)
        return states + self._contract(gelu(signal) * gate)


class ModernStack:
    """ModernBERT. Its local layers are run as global ones, so a sentence must fit in their window."""

    def __init__(self, network: Any, precision: str) -> None:
        self._base, self._head = network.base_model, network.head
        self.layers = [_ModernLayer(layer, self._base.rotary_emb, precision) for layer in self._base.layers]

    def embed(self, ids: torch.Tensor, _positions: torch.Tensor) -> torch.Tensor:
        return self._base.embeddings(ids)

    def transform(self, states: torch.Tensor) -> torch.Tensor:
        return self._head(self._base.final_norm(states))
