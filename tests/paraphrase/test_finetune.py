import numpy as np
import pytest
from sentence_transformers.sentence_transformer.losses import CosineSimilarityLoss

from unidiom.lm import finetune as training
from unidiom.lm.sentences import SentenceEncoder

PAIRS = [("a cat " * (1 + n % 5), "the dog runs " * (1 + n % 3), n % 4 / 3) for n in range(64)]


def test_interrupted_training_resumes_and_ends_as_an_undisturbed_one(tiny_bert, tmp_path, monkeypatch):
    def embedding(folder):
        return SentenceEncoder(str(folder))(["a cat"])

    def train(cache):
        monkeypatch.setenv("UNIDIOM_CACHE", str(tmp_path / cache))
        return embedding(training.finetune(str(tiny_bert), PAIRS, epochs=2, seed=0, device="cpu"))

    def counted(self, *arguments):
        steps.append(None)
        if len(steps) == 6:
            raise KeyboardInterrupt
        return forward(self, *arguments)

    monkeypatch.setattr(training, "_SAVE_EVERY", 2)
    undisturbed, steps, forward = train("first"), [], CosineSimilarityLoss.forward
    monkeypatch.setattr(CosineSimilarityLoss, "forward", counted)
    with pytest.raises(KeyboardInterrupt):
        train("second")
    np.testing.assert_allclose(train("second"), undisturbed, atol=1e-6)
    assert len(steps) == 6 + 4  # from the checkpoint at step 4 of 8
    assert np.abs(undisturbed - embedding(tiny_bert)).max() > 1e-4
