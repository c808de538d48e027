"""Choose a site's sense and wording, and say how sure that choice is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from unidiom.errors import UnidiomError
from unidiom.lm.models import Models
from unidiom.lm.probes import Probe
from unidiom.paraphrase.best.features import embed, surroundings
from unidiom.paraphrase.building import context_vectors
from unidiom.paraphrase.clustering import unit
from unidiom.paraphrase.paraphraser import sense_nearness
from unidiom.paraphrase.records import Entry, Sense
from unidiom.paraphrase.settings import Settings
from unidiom.rewrite.sites import Site
from unidiom.rewrite.wording import Wording, is_cut_from_compound, is_verbal, wordings
from unidiom.text.languages import language_of
from unidiom.text.spans import Context

_PARAPHRASES = 3  # tried in turn, until grammar allows one
_TOKENS = 48
_LOWEST_FIT = -30.0

# Two logistic models, set on benchmarks/rewriting/tuning.tsv and the starter lexicon. See docs/rewriting.md.
_IDIOMATIC = {"bias": 2.5, "slot": 10.5, "topic": 13.5, "fit": 0.4, "own_words": -0.25, "resemblance": -4.0}
_FAITHFUL = {"bias": 4.8, "share": 1.8, "inner": 0.65}

# They fit almost any slot, and so explain nothing.
_VAGUE = frozenset("boy girl guy human kid man men people person place woman women".split())  # noqa: SIM905


@dataclass(frozen=True)
class Choice:
    """`idiomatic` is the chance that the use is not literal; `faithful`, that the paraphrase is right."""

    wording: Wording
    idiomatic: float
    faithful: float

    @property
    def confidence(self) -> float:
        return self.idiomatic * self.faithful


@dataclass(frozen=True)
class _Offer:
    wordings: tuple[Wording, ...]
    faithful: float


def _chance(weights: Mapping[str, float], cues: Mapping[str, float]) -> float:
    odds = weights["bias"] + sum(weights[name] * value for name, value in cues.items())
    return float(1 + np.tanh(odds / 2)) / 2


def _offer(site: Site, sense: Sense, form: str, lang: str, verbal: bool) -> _Offer:
    """A sense's first paraphrase that says something new and can be worded here.

    The sentence gets no say among paraphrases: it prefers bland words, and even opposites, to faithful ones.
    """
    own = set(form.split()) - language_of(lang).particles
    new = [each for each in sense.paraphrases if own.isdisjoint(each.text.lower().split())]
    total = np.logaddexp.reduce([each.score for each in new])
    for each in new[:_PARAPHRASES]:
        if each.text not in _VAGUE and (allowed := tuple(wordings(site, each.text, lang, verbal))):
            return _Offer(allowed, _chance(_FAITHFUL, {"share": each.score - total, "inner": each.inner}))
    return _Offer((), 0.0)


class Judge:
    def __init__(self, settings: Settings, models: Models) -> None:
        self._settings, self._models = settings, models
        self._topic = lru_cache(maxsize=4096)(lambda texts: unit(embed(models, texts, "").mean(0)))

    def __call__(self, site: Site, entry: Entry, threshold: float = 0.0) -> Choice | None:
        """The best wording, if its confidence reaches the threshold. A hopeless site never meets a model."""
        lang = self._settings.lang
        verbal = lang == "en" and is_verbal(entry)
        if lang == "en" and is_cut_from_compound(site, verbal):
            return None
        offers = {
            index: _offer(site, sense, entry.form, lang, verbal)
            for index, sense in enumerate(entry.senses)
            if not sense.literal
        }
        if not any(offer.wordings and offer.faithful >= threshold for offer in offers.values()):
            return None
        choice = self._choose(site, entry, offers)
        self._models.engine.memo.release()
        return choice if choice and choice.confidence >= threshold else None

    def _choose(self, site: Site, entry: Entry, offers: Mapping[int, _Offer]) -> Choice | None:
        engine = self._models.engine
        if engine.family != "masked":
            raise UnidiomError(f"rewriting needs a masked LM, not {self._models.model}; build with another")
        (vector,) = context_vectors(self._models, [self._as_read(site.sentence)], self._settings)
        nearness = sense_nearness(entry, unit(vector), self._models)
        sense = max(offers, key=nearness.__getitem__)
        if not (offer := offers[sense]).wordings:
            return None
        sentence, around, expression = embed(
            self._models, [site.sentence.text, surroundings(site.sentence), entry.form], ""
        )
        slot = engine.log_probabilities(vector[None])[0]
        own_tokens = [engine.vocabulary.encode(word)[0] for _, word in (site.first, site.last)]
        # Where the sentence asks for the expression's own words, or is about them, it means them.
        cues = {"own_words": max(slot[own_tokens].max(), _LOWEST_FIT), "resemblance": around @ expression}
        if literal := [index for index, each in enumerate(entry.senses) if each.literal]:
            rival = max(literal, key=nearness.__getitem__)
            topics = [self._topic(entry.senses[index].examples) for index in (sense, rival)]
            cues |= {"slot": nearness[sense] - nearness[rival], "topic": sentence @ (topics[0] - topics[1])}
        fits = self._fits(offer.wordings)
        idiomatic = _chance(_IDIOMATIC, {**cues, "fit": fits.max()})
        return Choice(offer.wordings[fits.argmax()], idiomatic, offer.faithful)

    def _as_read(self, sentence: Context) -> Context:
        """Paraphrases are in lower case, so a slot must not open its sentence."""
        if self._settings.lang != "en" or any(map(str.isalnum, sentence.before)):
            return sentence
        return Context.from_parts("And ", sentence.expression, sentence.after)

    def _fits(self, options: Sequence[Wording]) -> np.ndarray:
        """Each wording's log probability in its sentence, token by token, and averaged over its words."""
        engine = self._models.engine
        vocabulary = engine.vocabulary
        frames = [vocabulary.frame(self._as_read(option.sentence), _TOKENS) for option in options]
        steps = [
            (index, Probe(frames[index], (*tokens[:at], *[vocabulary.mask] * (len(tokens) - at))), token)
            for index, tokens in enumerate(vocabulary.encode(option.text) for option in options)
            for at, token in enumerate(tokens)
        ]
        probes = list(dict.fromkeys(probe for _, probe, _ in steps))
        answers = zip(probes, engine.run(probes), strict=True)
        states = [answer.reshape(probe.fill.count(vocabulary.mask), -1)[0] for probe, answer in answers]
        rows = dict(zip(probes, engine.log_probabilities(np.array(states)), strict=True))
        fits = np.zeros(len(options))
        for index, probe, token in steps:
            fits[index] += rows[probe][token]
        return np.maximum(fits / [len(option.text.split()) for option in options], _LOWEST_FIT)
