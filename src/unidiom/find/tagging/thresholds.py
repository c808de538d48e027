"""The paper's tagger: keep the candidates whose every layer scores over its threshold."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import gt

from unidiom.find.asmr import LAYERS, Candidate, find_candidates, with_semantic_layer
from unidiom.find.rank import Encoder
from unidiom.find.seeds import annotated_seeds
from unidiom.find.tagging import Tagger
from unidiom.find.tagging.tuning import f_score, gold_places, hold_out
from unidiom.text.cupt import Annotation, Sentence

THRESHOLDS = (0.1, 0.4, 0.7, 1.0)

Setting = tuple[float, ...]  # a threshold for each layer


def passing(candidates: Iterable[Candidate], setting: Setting) -> list[Candidate]:
    return [candidate for candidate in candidates if all(map(gt, candidate.scores, setting))]


def sweep(
    candidates: Sequence[Candidate], dev: Sequence[Sentence], settings: Iterable[Setting]
) -> dict[Setting, float]:
    """Each setting's MWE-based F, best first, from scores that were computed once."""
    gold = gold_places(dev)
    scores = {
        setting: f_score({(found.sentence, found.positions) for found in passing(candidates, setting)}, gold)
        for setting in settings
    }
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
        found = find_candidates(annotated_seeds(source), sentences, mode)
        found = passing(found, (min(THRESHOLDS),) * len(LAYERS))  # the rest need no embedding
        return with_semantic_layer(found, encoder) if encoder else found

    source, dev = (train, dev) if dev else hold_out(train)
    settings = product(THRESHOLDS, repeat=len(LAYERS) - (encoder is None))
    setting = next(iter(sweep(scored(source, dev), dev, settings)))
    return lambda sentences: annotate(passing(scored(train, sentences), setting), len(sentences))
