"""The PARSEME jobs: score each candidate once, then sweep thresholds over the stored scores."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean, pstdev
from typing import Any, Self

from unidiom.evaluate.cupt import Counts, Scorer
from unidiom.experiments.scores import signature, write_scores
from unidiom.find.asmr.candidates import Candidate, find_candidates
from unidiom.find.asmr.match import MATCHERS
from unidiom.find.rank import semantic_similarities
from unidiom.find.seeds import annotated_seeds
from unidiom.find.tagging import learner
from unidiom.find.tagging.thresholds import annotate, grid, passing, sweep, viable
from unidiom.find.tagging.tuning import gold_places, hold_out
from unidiom.lm.hub import short_name
from unidiom.lm.sentences import SentenceEncoder
from unidiom.store.atomic import read_json, write_json
from unidiom.text.cupt import Sentence, read_annotated

BEST_SETTINGS = 10
EXAMPLES = 10
LAYERS = ("token", "tag", "lemma", "semantic")
SUBSETS = {"token": "Token-based"} | {
    name: name.capitalize()
    for name in ("continuous", "discontinuous", "seen", "unseen", "variant", "identical")
}


@dataclass(frozen=True)
class Corpus:
    train: list[Sentence]
    dev: list[Sentence] | None
    test: list[Sentence]

    @classmethod
    def read(cls, files: Mapping[str, str]) -> Self:
        """Without a train file, dev takes its place."""
        train = read_annotated(files.get("train") or files["dev"])
        dev = read_annotated(files["dev"]) if {"train", "dev"} <= set(files) else None
        return cls(train, dev, read_annotated(files["test"]))

    def stages(self, seed: int) -> dict[str, tuple[list[Sentence], list[Sentence]]]:
        """For tuning and for testing: where the seeds come from, and where they are sought."""
        tuning = (self.train, self.dev) if self.dev else hold_out(self.train, seed=seed)
        return {"dev": tuning, "test": (self.train, self.test)}

    def scorer(self, release: str) -> Scorer:
        """From release 1.2 on, the shared task also counts an expression of dev as seen."""
        return Scorer(self.test, self.train if release in ("1.0", "1.1") else self.train + (self.dev or []))


def _labels(files: Mapping[str, str], release: str, lang: str, **settings: Any) -> dict[str, str]:
    lacks = "" if "dev" in files else "no dev file"
    if "train" not in files:
        lacks = "no train file, so dev stands in for it"
    return {
        "benchmark": f"parseme-{release}",
        "split": "test",
        "lang": lang,
        "signature": signature({"parseme": f"{release}/{lang}", **settings}),
        "coverage": lacks and f"{release}/{lang} has {lacks}; settings are chosen on its training sentences.",
    }


def score_candidates(out: str, files: Mapping[str, str], seed: int) -> None:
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


def score_semantics(out: str, candidates: str, encoder: str) -> None:
    write_json(out, semantic_similarities(read_json(candidates)["pairs"], SentenceEncoder(encoder)))


def sweep_thresholds(
    out: str,
    details: str,
    files: Mapping[str, str],
    candidates: str,
    semantics: Sequence[str],
    release: str,
    lang: str,
    seed: int,
    encoder: str | None,
) -> None:
    """`semantics` is empty without an encoder. `details` gets what Figure 2 and Table 7 show."""
    corpus, stored = Corpus.read(files), read_json(candidates)
    cosines = [cosine for path in semantics for cosine in read_json(path)]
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

    scorer, rows, on_dev = corpus.scorer(release), [], {}
    for mode in MATCHERS:
        on_dev[mode] = ranked = sweep(restored(mode, "dev"), stages["dev"][1], grid(bool(semantics)))
        found = restored(mode, "test")
        runs = [
            scorer(annotate(passing(found, own), len(corpus.test))) for own in islice(ranked, BEST_SETTINGS)
        ]
        values = {name: fmean(_measures(run)[name] for run in runs) for name in _measures(runs[0])}
        values["SD of F"] = pstdev(100 * run["mwe"].f for run in runs)
        rows += [{"method": mode, "measure": name, "value": value} for name, value in values.items()]
        best = zip(LAYERS, next(iter(ranked)), strict=False)
        rows += [{"method": mode, "split": "dev", "measure": layer, "value": level} for layer, level in best]
    examples = _examples(restored("combined", "test"), corpus.test, scorer)
    named = [{"Language": f"{release}/{lang}", **example} for example in examples]
    write_json(details, {"dev": list(on_dev["exact"].items()), "examples": named})
    write_scores(out, rows, **_labels(files, release, lang, encoder=short_name(encoder or "none"), seed=seed))


def _measures(scores: dict[str, Counts]) -> dict[str, float]:
    whole = {"R": scores["mwe"].recall, "P": scores["mwe"].precision, "F": scores["mwe"].f}
    return {
        name: 100 * share
        for name, share in (whole | {SUBSETS[name]: scores[name].f for name in SUBSETS}).items()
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
                found.text, {"Seed": seed, "Candidate": found.text, "subset": subset, "scores": found.scores}
            )
    return list(shown.values())[:EXAMPLES]


def run_taggers(out: str, files: Mapping[str, str], release: str, lang: str) -> None:
    """What `unidiom tag` scores. `best` is given train alone; the others choose their settings on dev."""
    corpus, rows = Corpus.read(files), []
    for method, dev in {"asmr": corpus.dev, "lookup": corpus.dev, "best": None}.items():
        found = _measures(corpus.scorer(release)(learner(method)(corpus.train, dev)(corpus.test)))
        found |= {"seen F": found["Seen"], "unseen F": found["Unseen"]}
        names = ("F", "P", "R", "seen F", "unseen F") if method == "best" else ("F",)
        rows += [{"method": method, "measure": name, "value": found[name]} for name in names]
    write_scores(out, rows, **_labels(files, release, lang))
