"""The paper's cosines. Their weights are fitted on a seed's candidates, so each depends on the rest."""

from collections.abc import Sequence
from typing import NamedTuple


class Grams(NamedTuple):
    """What a text is cut into."""

    analyzer: str = "char"  # word, char or char_wb
    shortest: int = 2
    longest: int = 3


def tfidf_similarities(seed: str, candidates: Sequence[str], grams: Grams) -> list[float]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer=grams.analyzer, ngram_range=(grams.shortest, grams.longest))
    has_grams = bool(vectorizer.build_analyzer()(seed))
    if not has_grams or set(candidates) <= {seed}:  # as for most of PARSEME's seeds
        return [float(has_grams)] * len(candidates)
    vectors = vectorizer.fit_transform([seed, *candidates])
    # Rounded, so that a text is exactly as like itself as the highest threshold asks.
    return (vectors @ vectors[0].toarray()[0])[1:].round(9).tolist()
