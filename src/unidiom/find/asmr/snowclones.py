"""Does a sentence allude to a given quotation? ASMR's answer, on the token layer alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from unidiom.find.asmr.align import align, tokens_to_share
from unidiom.find.asmr.candidates import checked_mode
from unidiom.find.asmr.match import MATCHERS, Tokens
from unidiom.find.asmr.tfidf import Grams, tfidf_similarities
from unidiom.find.rank import length_penalty
from unidiom.text.expressions import APOSTROPHES
from unidiom.text.tokens import word_key, words

Pair = tuple[str, str]  # a seed and a sentence


def plain_words(text: str) -> list[str]:
    """`there's` is `there s`, as in the paper's Table 2."""
    return [word_key(word) for word in words(text.translate(dict.fromkeys(map(ord, APOSTROPHES), " ")))]


def candidates(seed: str, sentence: str, mode: str) -> list[str]:
    """The candidate of each best alignment. Repeats stay: they count when the weights are fitted."""
    wanted, tokens = plain_words(seed), plain_words(sentence)
    match = MATCHERS[checked_mode(mode)]
    if sum(token in tokens for token in wanted) < tokens_to_share(len(wanted)):
        return []
    found = (match(pairs, Tokens(wanted), Tokens(tokens)) for pairs in align(wanted, tokens))
    return [" ".join(tokens[position] for position in positions) for positions in found if len(positions) > 1]


def asmr_scores(pairs: Sequence[Pair], mode: str, settings: Iterable[Grams]) -> dict[Grams, list[float]]:
    """The paper's score of each pair, that of its best candidate, under each way to cut text into grams."""
    found: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for row, (seed, sentence) in enumerate(pairs):
        found[" ".join(plain_words(seed))] += [(row, text) for text in candidates(seed, sentence, mode)]
    scores = {grams: [0.0] * len(pairs) for grams in settings}
    for grams, best in scores.items():
        for seed, rows in found.items():
            cosines = tfidf_similarities(seed, [text for _, text in rows], grams)
            for (row, text), cosine in zip(rows, cosines, strict=True):
                best[row] = max(best[row], cosine * length_penalty(len(text.split()), len(seed.split())))
    return scores
