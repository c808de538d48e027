"""The PARSEME jobs: score each candidate once, then sweep thresholds over the stored scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from unidiom.evaluate.cupt import Counts, Scorer
from unidiom.find.asmr import Candidate, find_candidates
from unidiom.find.match import MATCHERS
from unidiom.find.rank import semantic_similarities
from unidiom.find.seeds import annotated_seeds
from unidiom.find.tagging import learner
from unidiom.find.tagging.thresholds import annotate, grid, passing, sweep, viable
from unidiom.find.tagging.tuning import gold_places, hold_out
from unidiom.store.atomic import read_json, write_json
from unidiom.text.cupt import Sentence, read_annotated

BEST_SETTINGS = 10
EXAMPLES = 10


@dataclass(frozen=True)
class Corpus:
    train: list[Sentence]
    dev: list[Sentence] | None
    test: list[Sentence]

    @classmethod
    def read(cls, files: dict[str, str]) -> Self:
        """Without a train file, dev takes its place."""
        train = read_annotated(files.get("train") or files["dev"])
        dev = read_annotated(files["dev"]) if {"train", "dev"} <= set(files) else None
        return cls(train, dev, read_annotated(files["test"]))

    def stages(self, seed: int) -> dict[str, tuple[list[Sentence], list[Sentence]]]:
        """For tuning and for testing: where the seeds come from, and where they are sought."""
        tuning = (self.train, self.dev) if self.dev else hold_out(self.train, seed=seed)
        return {"dev": tuning, "test": (self.train, self.test)}


def score_candidates(out: Path, files: dict[str, str], seed: int) -> None:
    """Store the token, tag and lemma scores, and the pairs of texts that the semantic layer will compare."""
    pairs: dict[tuple[str, str], int] = {}
    rows: dict[str, dict[str, list]] = {mode: {} for mode in MATCHERS}
    for stage, (source, sentences) in Corpus.read(files).stages(seed).items():
        seeds = annotated_seeds(source)
        numbers = {own.lemmas: number for number, own in enumerate(seeds)}
        for mode in MATCHERS:
            rows[mode][stage] = [
                (
                    sentence,
                    numbers[own.lemmas],
                    positions,
                    pairs.setdefault((own.text, text), len(pairs)),
                    scores,
                )
                for sentence, own, positions, text, scores in viable(
                    find_candidates(seeds, sentences, mode, fit_weights=True)
                )
            ]
    write_json(out, {"pairs": list(pairs), "rows": rows})


def score_semantics(out: Path, candidates: dict[str, str], encoder: str) -> None:
    from unidiom.lm.sentences import SentenceEncoder

    encode = SentenceEncoder(encoder)
    cosines = {
        name: semantic_similarities(read_json(path)["pairs"], encode) for name, path in candidates.items()
    }
    write_json(out, cosines)


def sweep_thresholds(
    out: Path, files: dict[str, str], seed: int, language: str, candidates: str, semantics: str | None
) -> None:
    corpus, stored = Corpus.read(files), read_json(candidates)
    cosines = read_json(semantics)[language] if semantics else None
    stages = corpus.stages(seed)
    seeds = {stage: annotated_seeds(source) for stage, (source, _) in stages.items()}

    def restored(mode: str, stage: str) -> list[Candidate]:
        return [
            Candidate(
                sentence,
                seeds[stage][number],
                tuple(positions),
                stored["pairs"][pair][1],
                (*scores, cosines[pair]) if cosines else tuple(scores),
            )
            for sentence, number, positions, pair, scores in stored["rows"][mode][stage]
        ]

    scorer, modes = Scorer(corpus.test, corpus.train), {}
    for mode in MATCHERS:
        ranked = sweep(restored(mode, "dev"), stages["dev"][1], grid(semantics is not None))
        found = restored(mode, "test")
        runs = (
            scorer(annotate(passing(found, own), len(corpus.test))) for own in islice(ranked, BEST_SETTINGS)
        )
        modes[mode] = {"dev": list(ranked.items()), "runs": list(map(_as_percentages, runs))}
    examples = _examples(restored("combined", "test"), corpus.test, scorer)
    write_json(out, {"splits": sorted(files), "modes": modes, "examples": examples})


def _as_percentages(scores: dict[str, Counts]) -> dict[str, dict[str, float]]:
    return {
        subset: {"R": 100 * counts.recall, "P": 100 * counts.precision, "F": 100 * counts.f}
        for subset, counts in scores.items()
    }


def _examples(candidates: Sequence[Candidate], test: Sequence[Sentence], scorer: Scorer) -> list[dict]:
    """The top candidates of the seed that finds the most differently worded gold expressions."""
    gold = gold_places(test)
    right = {
        (found.seed.text, found.text) for found in candidates if (found.sentence, found.positions) in gold
    }
    counts = Counter(seed for seed, _ in sorted(right)) or Counter(found.seed.text for found in candidates)
    shown: dict[str, dict] = {}
    for seed, _ in counts.most_common(1):
        for found in sorted((c for c in candidates if c.seed.text == seed), key=lambda found: -found.mean):
            is_right = (found.sentence, found.positions) in gold
            subset = scorer.subsets(test[found.sentence], found.positions)[-1] if is_right else "wrong"
            shown.setdefault(
                found.text, {"seed": seed, "text": found.text, "subset": subset, "scores": found.scores}
            )
    return list(shown.values())[:EXAMPLES]


def run_taggers(out: Path, files: dict[str, str]) -> None:
    """What `unidiom tag` scores. `best` is given train alone; the others choose their settings on dev."""
    corpus = Corpus.read(files)
    scorer = Scorer(corpus.test, corpus.train)
    taggers = {"asmr": corpus.dev, "lookup": corpus.dev, "best": None}
    tagged = {method: learner(method)(corpus.train, dev)(corpus.test) for method, dev in taggers.items()}
    write_json(out, {method: _as_percentages(scorer(own)) for method, own in tagged.items()})
