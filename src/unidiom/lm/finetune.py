"""Fine-tune a masked language model into a sentence encoder on scored pairs."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from unidiom.lm.caches import model_cache
from unidiom.lm.precision import real_precision
from unidiom.lm.sentences import load_sentence_model
from unidiom.store.atomic import atomic_path
from unidiom.store.locks import exclusive

_SAVE_EVERY = 100  # steps


def finetune(
    base: str,
    pairs: Sequence[tuple[str, str, float]],
    epochs: int,
    seed: int,
    device: str = "auto",
    precision: str = "auto",
) -> Path:
    """Train with mean pooling and a cosine loss, and return the encoder's folder in the cache.

    A killed run resumes from its last whole checkpoint.
    """
    precision = real_precision(precision, device)
    cache = model_cache("encoders", __name__, {base: precision}, pairs, epochs, seed)
    finished, work = cache.folder / "model", cache.folder / "checkpoints"
    if finished.exists():
        return finished
    with exclusive(cache.folder / "lock", remedy="set UNIDIOM_CACHE to another folder"):
        if not finished.exists():
            with atomic_path(finished) as folder:
                _train(base, pairs, epochs, seed, device, precision, work, folder)
            shutil.rmtree(work, ignore_errors=True)
    return finished


def _train(
    base: str,
    pairs: Sequence[tuple[str, str, float]],
    epochs: int,
    seed: int,
    device: str,
    precision: str,
    work: Path,
    out: Path,
) -> None:
    from datasets import Dataset
    from sentence_transformers import SentenceTransformerTrainer, SentenceTransformerTrainingArguments
    from sentence_transformers.sentence_transformer.losses import CosineSimilarityLoss
    from transformers import TrainerCallback, TrainerState, set_seed

    from unidiom.lm.devices import within_memory

    class MarkWhole(TrainerCallback):
        def on_save(self, _arguments: object, state: TrainerState, *_: object, **__: object) -> None:
            (work / f"checkpoint-{state.global_step}" / "whole").touch()

    set_seed(seed)
    model = load_sentence_model(base, device)
    arguments = SentenceTransformerTrainingArguments(
        output_dir=str(work),
        num_train_epochs=epochs,
        per_device_train_batch_size=16,
        learning_rate=2e-5,
        weight_decay=0.01,
        warmup_steps=0.1,
        seed=seed,
        bf16=precision == "bfloat16",
        use_cpu=model.device.type == "cpu",
        save_steps=_SAVE_EVERY,
        save_total_limit=2,
        report_to="none",
        dataloader_pin_memory=model.device.type == "cuda",
    )
    data = Dataset.from_list(
        [{"first": first, "second": second, "score": score} for first, second, score in pairs]
    )
    trainer = SentenceTransformerTrainer(
        model=model,
        args=arguments,
        train_dataset=data,
        loss=CosineSimilarityLoss(model),
        callbacks=[MarkWhole()],
    )
    whole = sorted(work.glob("checkpoint-*/whole"), key=lambda mark: int(mark.parent.name.split("-")[1]))
    with within_memory():
        trainer.train(resume_from_checkpoint=str(whole[-1].parent) if whole else None)
    model.save(str(out), create_model_card=False)
