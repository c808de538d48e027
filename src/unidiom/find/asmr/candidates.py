"""ASMR as the paper runs it: each seed against each sentence that shares enough of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from unidiom.errors import UnidiomError, unknown
from unidiom.find.asmr.align import align_places, places_of, tokens_to_share
from unidiom.find.asmr.match import MATCHERS, Tokens
from unidiom.find.asmr.tfidf import Grams, tfidf_similarities
from unidiom.find.index import SeedIndex
from unidiom.find.rank import Encoder, length_penalty, semantic_similarities, similarity
from unidiom.find.seeds import Seed
from unidiom.text.cupt import Sentence
from unidiom.text.tokens import word_key

LAYERS = ("token", "tag", "lemma", "semantic")
_MAX_GAP = 4  # tokens between two of a candidate


class Candidate(NamedTuple):
    sentence: int
    seed: Seed
    positions: tuple[int, ...]
    text: str
    scores: tuple[float, ...]  # in the order of LAYERS; the last only with an encoder

    @property
    def mean(self) -> float:
        return sum(self.scores) / len(self.scores)


def checked_mode(mode: str) -> str:
    if mode not in MATCHERS:
        raise UnidiomError(unknown("mode", mode, MATCHERS))
    return mode


def find_candidates(
    seeds: Sequence[Seed], sentences: Sequence[Sentence], mode: str = "exact", fit_weights: bool = False
) -> list[Candidate]:
    """The best candidate of each seed in each sentence, scored on the token, tag and lemma layers.

    With `fit_weights`, scores are the paper's: TF-IDF, fitted on all of a seed's candidates.
    """
    matched = defaultdict(list)
    for number, index, positions in _matches(seeds, sentences, checked_mode(mode)):
        matched[index].append((number, positions))
    best: dict[tuple[int, int], Candidate] = {}
    for index, found in matched.items():
        seed = seeds[index]
        layers = []
        for layer in ("forms", "tags", "lemmas"):
            wanted = " ".join(getattr(seed, layer) or ())
            texts = [_text(getattr(sentences[number], layer), positions) for number, positions in found]
            if fit_weights:
                layers.append(tfidf_similarities(wanted, texts, Grams()))
            else:
                layers.append([similarity(wanted, text) for text in texts])
        for (number, positions), *cosines in zip(found, *layers, strict=True):
            penalty = length_penalty(len(positions), len(seed.forms))
            scores = tuple(cosine * penalty for cosine in cosines)
            if (number, index) not in best or sum(scores) > sum(best[number, index].scores):
                text = _text(sentences[number].forms, positions)
                best[number, index] = Candidate(number, seed, positions, text, scores)
    return [best[key] for key in sorted(best)]


def with_semantic_layer(candidates: Sequence[Candidate], encoder: Encoder) -> list[Candidate]:
    cosines = semantic_similarities([(found.seed.text, found.text) for found in candidates], encoder)
    return [
        found._replace(scores=(*found.scores, cosine))
        for found, cosine in zip(candidates, cosines, strict=True)
    ]


def _text(layer: Sequence[str], positions: tuple[int, ...]) -> str:
    return " ".join([layer[position] for position in positions])


def _matches(
    seeds: Sequence[Seed], sentences: Sequence[Sentence], mode: str
) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    counts = Counter(chain.from_iterable(sentence.lemmas for sentence in sentences))
    key_of = {lemma: word_key(lemma) for lemma in counts}
    frequency = Counter[str]()
    for lemma, count in counts.items():
        frequency[key_of[lemma]] += count
    # A single token is no candidate, and exact matching adds none to those that are shared.
    fewest = 2 if mode == "exact" else 1
    needed = [max(tokens_to_share(len(seed.lemmas)), fewest) for seed in seeds]
    index = SeedIndex([seed.lemmas for seed in seeds], needed, frequency.__getitem__)
    match = MATCHERS[mode]
    for number, sentence in enumerate(sentences):
        lemmas = list(map(key_of.__getitem__, sentence.lemmas))
        if not (paired := index.lookup(set(lemmas))):
            continue
        places, tokens = places_of(lemmas), Tokens(lemmas, sentence.tags)
        for seed in paired:
            wanted = Tokens(seeds[seed].lemmas, seeds[seed].tags)
            alignments = align_places(wanted.words, places, len(lemmas))
            for positions in dict.fromkeys(match(alignment, wanted, tokens) for alignment in alignments):
                if len(positions) > 1 and all(b - a <= _MAX_GAP + 1 for a, b in pairwise(positions)):
                    yield number, seed, positions
