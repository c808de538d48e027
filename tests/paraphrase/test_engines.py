import json
from pathlib import Path

import numpy as np
import pytest
import torch
from oracle import Oracle

from unidiom.lm.exact import ExactEngine
from unidiom.lm.hub import model_folder
from unidiom.lm.kernels import Batcher
from unidiom.lm.models import Models
from unidiom.lm.precision import cpu_gains_from_bfloat16
from unidiom.lm.probes import Probe
from unidiom.paraphrase.generation import fill_masks
from unidiom.paraphrase.records import Cluster
from unidiom.paraphrase.reranking import outer_scores
from unidiom.text.expressions import locate

REFERENCE = json.loads((Path(__file__).parent.parent / "data/reference-scores.json").read_bytes())
SMALL = "distilbert/distilbert-base-uncased"
SENTENCES = ["This film is his swan song as a director.", "The tour was the old band's swan song."]


def scores(engine, expression, sentences):
    """{text: (inner, outer)} for one cluster, as the oracle gives them."""
    contexts = tuple(locate(sentence, expression) for sentence in sentences)
    clusters = [Cluster(expression, contexts, tuple(map(engine.frame, contexts)))]
    (candidates,) = fill_masks(engine, clusters, 10)
    (outers,) = outer_scores(engine, clusters, [[each.tokens for each in candidates]], "attention", 5, 0)
    return {each.text: (each.inner, outer) for each, outer in zip(candidates, outers, strict=True)}


def assert_same(ours, expected):
    assert ours.keys() == expected.keys()
    np.testing.assert_allclose([ours[text] for text in expected], list(expected.values()), atol=0.002)


def published(case):
    return {each["text"]: (each["inner"], each["outer"]) for each in case["candidates"]}


def test_the_exact_engine_matches_the_authors_scores():
    engine = Models(REFERENCE["model"], "exact").engine
    for case in REFERENCE["expressions"]:
        assert_same(scores(engine, case["expression"], case["sentences"]), published(case))


def test_the_oracle_matches_the_authors_scores():
    case = REFERENCE["expressions"][0]
    contexts = [locate(sentence, case["expression"]) for sentence in case["sentences"]]
    assert_same(Oracle(model_folder(REFERENCE["model"]))(case["expression"], contexts), published(case))


@pytest.mark.parametrize(
    "model", [SMALL, "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base", "albert/albert-base-v2"]
)
def test_each_vocabulary_and_architecture(model):
    expected = Oracle(model_folder(model))("swan song", [locate(SENTENCES[0], "swan song")])
    assert_same(scores(Models(model, "exact").engine, "swan song", SENTENCES[:1]), expected)

    # Five masks in so short a sentence saturate ALBERT, which then magnifies any rounding.
    fast = Models(model, "fast", precision="float32" if "albert" in model else "auto")
    assert fast.engine_name == "fast"
    # With nothing frozen, only rounding and the shortened vocabulary of the outer score are left.
    vars(fast.engine).update(neighbours=99, neighbours_until=1)
    ours = scores(fast.engine, "swan song", SENTENCES[:1])
    shared = ours.keys() & expected.keys()
    assert len(shared) >= 17  # bfloat16 may swap the last places
    inner, outer = np.abs([np.subtract(ours[text], expected[text]) for text in shared]).mean(0)
    assert inner < 0.08
    assert outer < 0.2


def test_the_fast_engine_stays_close_to_exact():
    case = REFERENCE["expressions"][0]
    ours = scores(Models(REFERENCE["model"], "fast").engine, case["expression"], case["sentences"])
    best = [sorted(own, key=lambda text: -own[text][1])[:10] for own in (ours, published(case))]
    assert len(set(best[0]) & set(best[1])) >= 7


def test_batch_size_changes_nothing_but_rounding():
    results = []
    for tokens in (1, 10_000):
        engine = ExactEngine(SMALL, "cpu", "float32")
        engine.batcher.tokens = tokens
        results.append(scores(engine, "swan song", SENTENCES))
    assert_same(*results)


def test_a_batch_is_halved_until_it_fits():
    def run(batch):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return [-item for item in batch]

    assert Batcher(torch.device("cpu")).map(run, range(9), [10] * 9) == [-item for item in range(9)]


def test_a_typed_mask_is_text_and_a_long_context_is_cut_around_the_slot(tiny_bert):
    engine = Models(str(tiny_bert), "exact").engine
    frame = engine.frame(locate("far " * 5000 + "[MASK] left swan song right" + " far" * 5000, "swan song"))
    assert engine.vocabulary.mask not in frame.tokens
    assert engine.vocabulary.decode([frame.left[-1], frame.right[0]]) == "left right"
    assert len(frame.left) == len(frame.right) == 128


def test_a_probe_meets_the_model_once_even_across_processes(tiny_bert):
    for passes in (1, 0):
        engine = Models(str(tiny_bert), "exact", cached=True).engine
        probe = Probe(engine.frame(locate(SENTENCES[0], "swan song")), (engine.vocabulary.mask,))
        engine.run([probe, probe])
        engine.memo.release()
        assert engine.passes == passes


def test_a_close_call_for_first_place_is_settled_exactly():
    engine = Models(SMALL, "fast").engine
    frame = engine.frame(locate(SENTENCES[0], "swan song"))
    contest = [[Probe(frame, engine.vocabulary.encode(word), "hidden", (2, 7))] for word in ("debut", "job")]
    (exact,) = Models(SMALL, "exact").engine.mean_scores([contest])
    gaps = []
    for engine.close_call in (0, np.inf):
        ((first, second),) = engine.mean_scores([contest])
        gaps.append(abs(first - second - (exact[0] - exact[1])))
    assert gaps[1] < min(gaps[0], 0.05)  # bfloat16 rounds


def test_keeping_bases_between_calls_changes_nothing_but_rounding():
    engine, results = Models(SMALL, "fast", precision="float32").engine, []
    for engine.kept_bytes in (0, 1_000_000, 100_000_000):  # no sentence, one, and both
        results.append(scores(engine, "swan song", SENTENCES))
        engine.memo.release()
    assert_same(*results[:2])
    assert_same(*results[1:])


@pytest.mark.parametrize(
    ("cpu", "gains"),
    [
        ("AuthenticAMD avx512f avx512_bf16", True),
        ("GenuineIntel avx512f avx512_bf16 amx_bf16", True),
        ("GenuineIntel avx512f avx512_bf16", False),
        ("AuthenticAMD avx2", False),
    ],
)
def test_bfloat16_is_chosen_only_where_it_is_faster(cpu, gains):
    assert cpu_gains_from_bfloat16(set(cpu.split())) == gains
