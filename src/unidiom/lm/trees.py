"""A small network over a frozen encoder's word states, which gives each word a head and some labels.

It is a biaffine parser (Dozat and Manning 2017) with one recurrent layer.
"""

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import nn
from torch.nn.functional import cross_entropy, dropout, gelu
from torch.nn.utils.rnn import pad_sequence

from unidiom.progress import track
from unidiom.store.atomic import atomic_path

_WIDTH, _NARROW = 256, 128
_DROPOUT = 0.25
_BATCH = 16  # sentences
_UNKNOWN = -100  # the target that cross_entropy passes over


class Analysis(NamedTuple):
    """An item a word. The root is its own head."""

    heads: Sequence[int]
    labels: Mapping[str, Sequence[str]]  # by kind, such as "tag"; empty where a treebank gives none


class TreeNetwork(nn.Module):
    def __init__(self, model: str, layer: int, width: int, names: Mapping[str, Sequence[str]]) -> None:
        """It reads `layer` of `model`, whose states have `width` numbers. `names` are its labels, by kind."""
        super().__init__()
        self.model, self.layer, self._names = model, layer, names
        self._settings = {"model": model, "layer": layer, "width": width, "names": names}
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.narrow = nn.Linear(width, _WIDTH)
        self.recur = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True, bidirectional=True)
        self.as_dependent, self.as_head = nn.Linear(_WIDTH, _NARROW), nn.Linear(_WIDTH, _NARROW)
        self.arc = nn.Linear(_NARROW, _NARROW)
        self.pair = nn.Linear(2 * _WIDTH, _WIDTH)
        self.label = nn.Linear(_WIDTH, sum(map(len, names.values())))

    def forward(self, states: torch.Tensor, heads: torch.Tensor | None = None) -> list[torch.Tensor]:
        """The scores of each word's heads, then of each kind of label, given `heads` or else the best."""

        def thinned(rows: torch.Tensor) -> torch.Tensor:
            return dropout(rows, _DROPOUT, self.training)

        words = thinned(gelu(self.narrow(thinned((states - self.mean) / self.spread))))
        words = words + thinned(self.recur(words)[0])
        arcs = self.arc(gelu(self.as_dependent(words))) @ gelu(self.as_head(words)).mT
        heads = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        pairs = torch.cat([words, words.take_along_dim(heads[..., None], 1)], -1)
        labels = self.label(thinned(gelu(self.pair(pairs))))
        return [arcs, *labels.split([len(names) for names in self._names.values()], -1)]

    @torch.inference_mode()
    def analyze(self, states: np.ndarray) -> tuple[Analysis, list[float]]:
        """One sentence's analysis, and the probability of each word's head."""
        arcs, *labels = (scores[0] for scores in self(torch.tensor(states[None])))
        best = {
            kind: [names[at] for at in scores.argmax(-1).tolist()]
            for (kind, names), scores in zip(self._names.items(), labels, strict=True)
        }
        chances, heads = arcs.softmax(-1).max(-1)
        return Analysis(heads.tolist(), best), chances.tolist()

    @classmethod
    def fit(
        cls, model: str, layer: int, examples: Sequence[tuple[np.ndarray, Analysis]], epochs: int, seed: int
    ) -> Self:
        torch.manual_seed(seed)
        rng, rows = random.Random(seed), torch.tensor(np.concatenate([states for states, _ in examples]))
        names = {
            kind: sorted({name for _, gold in examples for name in gold.labels[kind]} - {""})
            for kind in examples[0][1].labels
        }
        network = cls(model, layer, rows.shape[1], names)
        network.mean, network.spread = rows.mean(0), rows.std(0)
        ordered = sorted(examples, key=lambda example: len(example[0]))
        batches = [network._batch(ordered[at : at + _BATCH]) for at in range(0, len(ordered), _BATCH)]
        optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, epochs * len(batches), pct_start=0.1)
        for _ in track(range(epochs), "Fitting"):
            for states, *targets in rng.sample(batches, len(batches)):
                pairs = zip(network(states, targets[0]), targets, strict=True)
                optimizer.zero_grad()
                losses = [cross_entropy(s.flatten(0, 1), t.flatten(), reduction="sum") for s, t in pairs]
                torch.stack(losses).sum().backward()
                nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimizer.step()
                schedule.step()
        return network.eval()

    def _batch(self, examples: Sequence[tuple[np.ndarray, Analysis]]) -> list[torch.Tensor]:
        """The states, then a target for each of the network's outputs."""
        targets = [[gold.heads for _, gold in examples]] + [
            [[names.index(name) if name else _UNKNOWN for name in gold.labels[kind]] for _, gold in examples]
            for kind, names in self._names.items()
        ]
        states = pad_sequence([torch.tensor(states) for states, _ in examples], True)
        return [states, *(pad_sequence(list(map(torch.tensor, rows)), True, _UNKNOWN) for rows in targets)]

    @classmethod
    def load(cls, path: str | Path) -> Self:
        with safe_open(path, "pt") as file:
            network = cls(**json.loads(file.metadata()["settings"]))
            network.load_state_dict({name: file.get_tensor(name) for name in network.state_dict()})
        return network.eval()

    def save(self, path: str | Path) -> None:
        halved = {name: weights.half() for name, weights in self.state_dict().items()}
        with atomic_path(path) as temporary:
            save_file(halved, temporary, {"settings": json.dumps(self._settings)})
