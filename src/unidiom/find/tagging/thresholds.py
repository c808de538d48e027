"""The paper's tagger: keep the candidates whose every layer scores over its threshold."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from operator import ge, gt

from unidiom.find.asmr.candidates import LAYERS, Candidate, find_candidates, with_semantic_layer
from unidiom.find.rank import Encoder
from unidiom.find.seeds import annotated_seeds
from unidiom.find.tagging import Tagger
from unidiom.find.tagging.tuning import Place, f_score, gold_places, hold_out
from unidiom.text.cupt import Annotation, Sentence

THRESHOLDS = (0.1, 0.4, 0.7, 1.0)

Setting = tuple[float, ...]  # a threshold for each layer


def passing(candidates: Iterable[Candidate], setting: Setting) -> list[Candidate]:
    return [candidate for candidate in candidates if all(map(gt, candidate.scores, setting))]


def viable(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Those that some setting could keep. The rest need no embedding."""
    return passing(candidates, (min(THRESHOLDS),) * len(LAYERS))


def grid(has_semantic_layer: bool) -> list[Setting]:
    return list(product(THRESHOLDS, repeat=len(LAYERS if has_semantic_layer else LAYERS[:-1])))


def sweep(
    candidates: Sequence[Candidate], dev: Sequence[Sentence], settings: Sequence[Setting]
) -> dict[Setting, float]:
    """Each setting's MWE-based F, best first, from scores that were computed once."""
    gold = gold_places(dev)
    levels = sorted({threshold for setting in settings for threshold in setting})
    # Candidates that pass the same thresholds are kept or dropped together.
    groups: dict[Setting, set[Place]] = defaultdict(set)
    for found in candidates:
        if min(found.scores) > levels[0]:
            passed = tuple(levels[bisect_left(levels, score) - 1] for score in found.scores)
            groups[passed].add((found.sentence, found.positions))
    scores = {}
    for setting in settings:
        kept = [places for passed, places in groups.items() if all(map(ge, passed, setting))]
        scores[setting] = f_score(set().union(*kept), gold)
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def annotate(candidates: Iterable[Candidate], count: int) -> list[list[Annotation]]:
    """The annotations of `count` sentences. Where seeds meet on the same tokens, the closest names them."""
    categories: list[dict[tuple[int, ...], str]] = [{} for _ in range(count)]
    for candidate in sorted(candidates, key=lambda candidate: -candidate.mean):
        categories[candidate.sentence].setdefault(candidate.positions, candidate.seed.category)
    return [sorted(Annotation(*item) for item in found.items()) for found in categories]


def learn(
    train: Sequence[Sentence],
    dev: Sequence[Sentence] | None = None,
    mode: str = "exact",
    encoder: Encoder | None = None,
) -> Tagger:
    def scored(source: Sequence[Sentence], sentences: Sequence[Sentence]) -> list[Candidate]:
        found = viable(find_candidates(annotated_seeds(source), sentences, mode))
        return with_semantic_layer(found, encoder) if encoder else found

    source, dev = (train, dev) if dev else hold_out(train)
    setting = next(iter(sweep(scored(source, dev), dev, grid(encoder is not None))))
    return lambda sentences: annotate(passing(scored(train, sentences), setting), len(sentences))
