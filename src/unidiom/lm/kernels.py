"""Matrix products and batching, as fast as the device allows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import torch
from torch.nn import functional

from unidiom.lm.devices import is_out_of_memory, within_memory

T = TypeVar("T")
R = TypeVar("R")

Linear = Callable[[torch.Tensor], torch.Tensor]

_ROW_STEP = 16  # oneDNN compiles a kernel for each row count
_WIDENED_ROWS = 512  # of a matrix, so that the float32 copy stays in the cache


def _has_onednn(device: torch.device) -> bool:
    """With AVX-512, oneDNN can be twice as fast as torch's default. With AVX2 alone it is slower.

    Its packed products are private to torch, whose version pyproject.toml therefore bounds.
    """
    is_wide = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return device.type == "cpu" and is_wide and hasattr(torch.ops.mkldnn, "_linear_pointwise")


def linear(weight: torch.Tensor, bias: torch.Tensor | None, dtype: torch.dtype, gelu: bool = False) -> Linear:
    """A linear layer that computes and answers in `dtype`. For oneDNN the weights are packed once."""
    weight, bias = weight.to(dtype), None if bias is None else bias.to(dtype, copy=True)
    if not _has_onednn(weight.device):
        activation = functional.gelu if gelu else torch.nn.Identity()
        return lambda rows: activation(functional.linear(rows.to(dtype), weight, bias))
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 256)
    fused: tuple[str, list[float], str] = ("gelu", [], "none") if gelu else ("none", [], "")

    def apply(rows: torch.Tensor) -> torch.Tensor:
        flat = rows.to(dtype).reshape(-1, rows.shape[-1])
        count = len(flat)
        if count % _ROW_STEP or not count:
            flat = torch.cat([flat, flat.new_zeros(_ROW_STEP - count % _ROW_STEP, flat.shape[1])])
        result = torch.ops.mkldnn._linear_pointwise(flat, packed, bias, *fused)
        return result[:count].view(*rows.shape[:-1], result.shape[-1])

    return apply


def accelerate(network: torch.nn.Module, dtype: torch.dtype = torch.float32) -> None:
    """Route a network's linear layers through `linear`, for inference. Only they compute in `dtype`."""

    def forward(product: Linear, rows: torch.Tensor) -> torch.Tensor:
        return product(rows).to(rows.dtype)

    for module in network.modules():
        if type(module) is torch.nn.Linear:
            module.forward = partial(forward, linear(module.weight, module.bias, dtype))


def accelerate_in_half_the_memory(network: torch.nn.Module, dtype: torch.dtype) -> None:
    """Like `accelerate`, for a network in bfloat16, with one copy of its weights. Only inference works after.

    To compute in float32, each matrix is widened as it is needed.
    """
    if dtype == torch.bfloat16:
        accelerate(network, dtype)
        drop_packed_weights(network)
        return
    for module in network.modules():
        if type(module) is torch.nn.Linear:
            module.forward = partial(_widened_product, module.weight, module.bias)
        elif type(module) is torch.nn.Embedding:
            module.register_forward_hook(lambda _module, _ids, rows: rows.float())
        elif not any(module.children()):
            module.float()


def drop_packed_weights(network: torch.nn.Module, but: torch.nn.Module | None = None) -> None:
    """Once each linear layer has been through `linear`, free the weights that oneDNN has copied."""
    if _has_onednn(next(network.parameters()).device):
        for module in network.modules():
            if type(module) is torch.nn.Linear and module is not but:
                module.register_parameter("weight", None)
        for parameter in network.parameters():  # any one of them would keep the whole checkpoint mapped
            parameter.data = parameter.data.clone()


def _widened_product(weight: torch.Tensor, bias: torch.Tensor | None, rows: torch.Tensor) -> torch.Tensor:
    product = torch.cat([functional.linear(rows, part.float()) for part in weight.split(_WIDENED_ROWS)], -1)
    return product if bias is None else product + bias


class Batcher:
    """Run items in batches of similar size, within a token budget that halves when the GPU runs out."""

    def __init__(self, device: torch.device) -> None:
        # A large batch spills from a CPU's cache, but without oneDNN each batch must pack the weights anew.
        self.tokens = 32_768 if device.type == "cuda" else 512 if _has_onednn(device) else 2048

    @within_memory()
    def map(self, run: Callable[[list[T]], Sequence[R]], items: Sequence[T], sizes: Sequence[int]) -> list[R]:
        order = sorted(range(len(items)), key=lambda index: -sizes[index])
        results: dict[int, R] = {}
        while len(results) < len(order):
            done = len(results)
            size = max(1, sizes[order[done]])
            batch = order[done : done + max(1, self.tokens // size)]
            try:
                with torch.inference_mode():
                    results.update(zip(batch, run([items[index] for index in batch]), strict=True))
            except RuntimeError as error:
                if len(batch) == 1 or not is_out_of_memory(error):
                    raise
                self.tokens = len(batch) * size // 2
                torch.cuda.empty_cache()
        return [results[index] for index in range(len(items))]


def padded(rows: Sequence[Sequence[int]], padding: int, device: torch.device) -> dict[str, torch.Tensor]:
    width = max(map(len, rows))
    ids = [[*row, *[padding] * (width - len(row))] for row in rows]
    mask = [[1] * len(row) + [0] * (width - len(row)) for row in rows]
    return {
        "input_ids": torch.tensor(ids, device=device),
        "attention_mask": torch.tensor(mask, device=device),
    }
