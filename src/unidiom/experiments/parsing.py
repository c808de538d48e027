"""Fit a language's parser on PARSEME's trees, and score it on trees that it has not seen."""

from collections.abc import Iterator, Mapping, Sequence

from unidiom.evaluate.bootstrap import percentage
from unidiom.experiments.scores import row_of, write_scores
from unidiom.lm.judging.judge import reader_of
from unidiom.lm.trees import Analysis, TreeNetwork
from unidiom.text.cupt import Sentence, read_cupt
from unidiom.text.spans import Context

_STEP = 10  # one held-out sentence in so many is scored
_FEATURES = ("Gender", "Number", "VerbForm")
_SUBTYPES = ("pass", "poss", "prt", "relcl")
# The Spanish trees mostly follow version 1 of Universal Dependencies.
_RENAMED = {"auxpass": "aux:pass", "dobj": "obj", "mwe": "fixed", "name": "flat", "neg": "advmod"}
_RENAMED |= {"nsubjpass": "nsubj:pass", "CONJ": "CCONJ"}


def fit_parser(
    out: str, scores: str, train: Sequence[str], test: str, model: str, layer: int, epochs: int, seed: int
) -> None:
    reader = reader_of(model, "auto")

    def examples(sentences: Sequence[Sentence]) -> list:
        contexts, golds = zip(*map(_tree, sentences), strict=True)
        return list(zip(reader.word_states(contexts, layer), golds, strict=True))

    fitted = [example for path in train for example in examples(read_cupt(path))]
    TreeNetwork.fit(model, layer, fitted, epochs, seed).save(out)
    network = TreeNetwork.load(out)
    pairs = [(network.analyze(states)[0], gold) for states, gold in examples(read_cupt(test)[::_STEP])]
    hits = [(str(number), word) for number, pair in enumerate(pairs) for word in _hits(*pair)]
    rows = []
    for measure in ("head", "head and relation", *pairs[0][1].labels):
        groups, own = zip(*((number, word[measure]) for number, word in hits if measure in word), strict=True)
        rows.append(row_of("The parser", measure, percentage(own, groups, seed), words=len(own), seed=seed))
    write_scores(scores, rows, benchmark="parseme", split="test", model=model)


def _hits(said: Analysis, gold: Analysis) -> Iterator[Mapping[str, bool]]:
    """For each word but punctuation, whether each thing that the treebank says of it was got right."""
    for at, tag in enumerate(gold.labels["tag"]):
        right = {kind: own[at] == said.labels[kind][at] for kind, own in gold.labels.items() if own[at]}
        if tag != "PUNCT":
            is_attached = said.heads[at] == gold.heads[at]
            yield right | {"head": is_attached, "head and relation": is_attached and right["relation"]}


def _tree(sentence: Sentence) -> tuple[Context, Analysis]:
    """Of the tokens that share a written word, as "de" and "el" share "del", the first stands for all."""
    text, spans = sentence.surface()
    words = list(dict.fromkeys(spans))
    tokens = [spans.index(word) for word in words]
    heads = [words.index(spans[at if sentence.heads[at] < 0 else sentence.heads[at]]) for at in tokens]
    features = [dict(pair.partition("=")[::2] for pair in sentence.features[at].split("|")) for at in tokens]
    labels = {kind.lower(): [own.get(kind, "") for own in features] for kind in _FEATURES}
    labels["tag"] = [_RENAMED.get(sentence.tags[at], sentence.tags[at]) for at in tokens]
    labels["relation"] = [_relation(sentence, at) for at in tokens]
    return Context(text, tuple(words)), Analysis(heads, labels)


def _relation(sentence: Sentence, at: int) -> str:
    name, _, subtype = sentence.relations[at].partition(":")
    if name == "nmod" and not subtype and sentence.tags[sentence.heads[at]] in ("VERB", "ADJ", "ADV"):
        return "obl"
    return f"{name}:{subtype}" if subtype in _SUBTYPES else _RENAMED.get(name, name)
