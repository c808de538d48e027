"""Matrix products and batching, as fast as the device allows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import torch
from torch.nn import functional

from unidiom.lm.devices import has_bfloat16, is_out_of_memory, within_memory
from unidiom.lm.precision import cpu_has_bfloat16

T = TypeVar("T")
R = TypeVar("R")

Linear = Callable[[torch.Tensor], torch.Tensor]

_WIDENED_AT_ONCE = 2**19  # weights, so that their float32 copy stays in a CPU's cache


def arithmetic(precision: str, device: torch.device) -> torch.dtype:
    """What to compute in. A device that would only emulate bfloat16 is much faster in float32."""
    is_native = cpu_has_bfloat16() if device.type == "cpu" else device.type == "mps" or has_bfloat16(device)
    return torch.bfloat16 if precision == "bfloat16" and is_native else torch.float32


def linear(module: torch.nn.Linear, precision: str) -> Linear:
    """A linear layer with its weights in `precision`. It may answer in that too."""
    dtype, computed = getattr(torch, precision), arithmetic(precision, module.weight.device)
    weight, bias = module.weight.to(dtype), None if module.bias is None else module.bias.to(computed)
    product = functional.linear if dtype == computed else _widened_product
    return lambda rows: product(rows.to(computed), weight, bias)


def narrow(network: torch.nn.Module, precision: str) -> None:
    """Run the linear layers of a float32 network in `precision`, for inference."""

    def forward(product: Linear, rows: torch.Tensor) -> torch.Tensor:
        return product(rows).to(rows.dtype)

    for module in network.modules():
        if type(module) is torch.nn.Linear:
            module.forward = partial(forward, linear(module, precision))


def widen(network: torch.nn.Module) -> None:
    """Run a bfloat16 network in float32, in no more memory: each matrix is widened as it is needed."""
    for module in network.modules():
        if type(module) is torch.nn.Linear:
            module.forward = partial(_widened_product, weight=module.weight, bias=module.bias)
        elif type(module) is torch.nn.Embedding:
            module.register_forward_hook(lambda _module, _ids, rows: rows.float())
        elif not any(module.children()):
            module.float()


def _widened_product(rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
    step = max(1, _WIDENED_AT_ONCE // weight.shape[1]) if weight.is_cpu else len(weight)
    wide = rows.new_empty(step, weight.shape[1])  # reused, because fresh memory costs more than the widening
    result = torch.cat(
        [functional.linear(rows, wide[: len(part)].copy_(part)) for part in weight.split(step)], -1
    )
    return result if bias is None else result + bias


class Batcher:
    """Run items in batches of similar size, within a token budget that halves when the GPU runs out."""

    def __init__(self, device: torch.device) -> None:
        self.tokens = 32_768 if device.type == "cuda" else 512  # a larger batch spills from a CPU's cache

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
