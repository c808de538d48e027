"""sentence-transformers' cosine similarity loss, with the same value at half the cost on a CPU."""

from typing import Any

import torch
from sentence_transformers.sentence_transformer.losses import CosineSimilarityLoss

_GROUPS = 4


class CosineLoss(CosineSimilarityLoss):
    """Most of a random batch is padding, so its sentences are embedded in groups of similar length."""

    def forward(self, sentence_features: list[dict[str, Any]], labels: torch.Tensor) -> torch.Tensor:
        if labels.is_cuda or self.model.tokenizer.padding_side != "right":
            return super().forward(sentence_features, labels)
        width = max(side["input_ids"].shape[1] for side in sentence_features)
        batch = {
            name: torch.cat([_widened(side[name], width) for side in sentence_features])
            for name, value in sentence_features[0].items()
            if isinstance(value, torch.Tensor)
        }
        lengths, order = batch["attention_mask"].sum(1).sort(stable=True)
        groups = [
            self.model({name: value[rows, : own.max()] for name, value in batch.items()})
            for rows, own in zip(order.chunk(_GROUPS), lengths.chunk(_GROUPS), strict=True)
        ]
        embeddings = torch.cat([group["sentence_embedding"] for group in groups])[order.argsort()]
        return self.compute_loss_from_embeddings(list(embeddings.chunk(2)), labels)


def _widened(rows: torch.Tensor, width: int) -> torch.Tensor:
    return torch.nn.functional.pad(rows, (0, width - rows.shape[1]))
