"""A masked LM as a reader of running text: the states of some words, and how well it can guess them."""

import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise

import numpy as np
import torch
from torch.nn.functional import scaled_dot_product_attention as attend
from transformers import AutoModelForMaskedLM

from unidiom.lm.devices import choose_device, within_memory
from unidiom.lm.kernels import Batcher
from unidiom.lm.layers import BertStack
from unidiom.lm.loading import load_network, load_tokenizer
from unidiom.text.spans import Context

Tokens = tuple[int, ...]
Question = tuple[Tokens, tuple[int, ...]]  # a text, and the positions to read in it

_MAX_TOKENS = 512


class Reader:
    """For the BERT family. Contexts should be short: the caller crops them."""

    @within_memory()
    def __init__(self, model: str, device: str = "auto") -> None:
        self._device = choose_device(device)
        network = load_network(AutoModelForMaskedLM, model, "masked-LM").to(self._device)
        self._project = network.get_output_embeddings()
        self._tokenizer = load_tokenizer(model)
        self._stack, self._heads = BertStack(network, "float32"), network.config.num_attention_heads
        self._batcher = Batcher(self._device)

    def states(self, contexts: Sequence[Context], layer: int) -> np.ndarray:
        """For each context, the mean state of its spans and that of the rest, after `layer` layers."""
        inside = [(ids, held.any(0)) for ids, held in map(self._encode, contexts)]
        return np.array(self._means([(ids, np.array([own, ~own])) for ids, own in inside], layer))

    def word_states(self, contexts: Sequence[Context], layer: int) -> list[np.ndarray]:
        """Like `states`, with a row for each span. A span that the tokenizer passes over has zeros."""
        return self._means(list(map(self._encode, contexts)), layer)

    def _means(self, encoded: Sequence[tuple[Tokens, np.ndarray]], layer: int) -> list[np.ndarray]:
        """Of each group of a text's tokens. The layers above `layer` do not run."""

        def run(batch: list[tuple[Tokens, np.ndarray]]) -> list[np.ndarray]:
            states = self._forward([(ids, tuple(range(len(ids)))) for ids, _ in batch], layer).cpu()
            parts = zip(batch, states.split([len(ids) for ids, _ in batch]), strict=True)
            return [
                held @ part.numpy() / held.sum(1, "float32")[:, None].clip(1) for (_, held), part in parts
            ]

        return list(self._batcher.map(run, encoded, [len(ids) for ids, _ in encoded]))

    def log_probabilities(self, contexts: Sequence[Context], in_turn: bool = False) -> np.ndarray:
        """Hide each context's spans, and sum the log probabilities of their tokens.

        With `in_turn`, each token is guessed given those before it. Texts that differ only in what is hidden
        share a pass.
        """
        wanted: dict[Question, list[tuple[int, list[int]]]] = {}
        for index, (ids, hidden) in enumerate(map(self._tokenize, contexts)):
            steps = [(hidden[at:], hidden[at : at + 1]) for at in range(len(hidden))]
            for masks, read in steps if in_turn else [(hidden, hidden)]:
                masked = tuple(
                    self._tokenizer.mask_token_id if at in masks else t for at, t in enumerate(ids)
                )
                wanted.setdefault((masked, read), []).append((index, [ids[at] for at in read]))

        def run(batch: list[Question]) -> list[list[tuple[int, float]]]:
            states = self._stack.transform(self._forward(batch, len(self._stack.layers)))
            parts = self._project(states).log_softmax(-1).cpu().split([len(read) for _, read in batch])
            return [
                [(index, float(part[range(len(tokens)), tokens].sum())) for index, tokens in wanted[question]]
                for question, part in zip(batch, parts, strict=True)
            ]

        scores = np.zeros(len(contexts))
        for index, score in chain(*self._batcher.map(run, list(wanted), [len(ids) for ids, _ in wanted])):
            scores[index] += score
        return scores

    def _tokenize(self, context: Context) -> Question:
        """The tokens, and the positions of those in the spans."""
        ids, held = self._encode(context)
        return ids, tuple(np.flatnonzero(held.any(0)).tolist())

    def _encode(self, context: Context) -> tuple[Tokens, np.ndarray]:
        """The tokens, and which of them each span holds. A `<mask>` that a user typed is text."""
        cuts = [0, *(edge for span in context.spans for edge in span), len(context.text)]
        pieces = [context.text[start:end].encode(errors="replace").decode() for start, end in pairwise(cuts)]
        pieces = [unicodedata.normalize("NFC", piece) for piece in pieces]
        edges = np.cumsum([len(piece) for piece in pieces[:-1]]).reshape(-1, 2)
        encoding = self._tokenizer(
            "".join(pieces),
            split_special_tokens=True,
            return_offsets_mapping=True,
            truncation=True,
            max_length=_MAX_TOKENS,
        )
        starts, ends = np.array(encoding["offset_mapping"]).T
        return tuple(encoding["input_ids"]), (starts < edges[:, 1:]) & (ends > edges[:, :1])

    def _forward(self, batch: list[Question], depth: int) -> torch.Tensor:
        """The states at the positions that are read. The texts lie end to end, with no padding."""
        tensor = partial(torch.tensor, dtype=torch.long, device=self._device)
        lengths = [len(ids) for ids, _ in batch]
        starts = np.cumsum([0, *lengths[:-1]])
        read = tensor([start + at for start, (_, own) in zip(starts, batch, strict=True) for at in own])
        positions = tensor([at for length in lengths for at in range(length)])
        states = self._stack.embed(tensor([token for ids, _ in batch for token in ids]), positions)
        for number, layer in enumerate(self._stack.layers[:depth], 1):
            rows = layer.query_key_value(states, positions).view(len(states), 3, self._heads, -1)
            heads = [attend(*text.permute(1, 2, 0, 3)[:, None])[0] for text in rows.split(lengths)]
            attended = torch.cat(heads, 1).transpose(0, 1).flatten(1)
            kept = read if number == depth else slice(None)
            states = layer.after_attention(states[kept], attended[kept])
        return states
