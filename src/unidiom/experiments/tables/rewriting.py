"""The tables of `rewrite`, on labels that people made."""

import pandas as pd

from unidiom.experiments.tables.table import Table

_SPLIT = (
    "One idiom in three, by a hash, is kept for these tables: nothing was fitted or tuned on its sentences."
)
_HEADWORDS = "The dictionary's headwords came partly from MAGPIE, PIE and SemEval. Its wordings did not."


def judge(scores: pd.DataFrame) -> Table:
    names = scores.benchmark.map({"magpie": "MAGPIE"}).fillna("SemEval 2A")
    shown = scores.assign(Benchmark=names, Split=scores.split, Language=scores.lang, System=scores.method)
    notes = [
        "A use counts as idiomatic from a probability of 0.5.",
        "The calibration error is over ten bins; less is better.",
        _SPLIT,
        "SemEval is in the zero-shot setting: its dev expressions are not in its train file.",
        "The judge is given the dictionary's meanings, and none for an expression that it lacks.",
        _HEADWORDS,
    ]
    return Table(
        "Idiomatic or literal, for unseen idioms",
        shown,
        ["Benchmark", "Split", "Language", "System"],
        notes,
        contest=(),
    )


def magpie(scores: pd.DataFrame) -> Table:
    notes = ["Per cent. With --gloss, a use in a direct quotation counts too.", _SPLIT, _HEADWORDS]
    return Table("MAGPIE: uses changed", scores.assign(System=scores.method), ["System"], notes, contest=())


def semeval(scores: pd.DataFrame) -> Table:
    notes = [
        "Per cent of the dev file's uses. Nothing was fitted or tuned on them.",
        "SemEval also calls some technical terms idiomatic, which the dictionary leaves out as plain.",
    ]
    shown = scores.assign(Language=scores.lang, System=scores.method)
    return Table("SemEval 2A: uses changed", shown, ["Language", "System"], notes, contest=())


def pie(scores: pd.DataFrame) -> Table:
    notes = [
        "SARI and similarity (a cosine, times 100) compare with the version that a person wrote.",
        "A lead is that of rewrite over the row's system. The CSV has its paired interval.",
        "Idiom deleted is told by PIE's own tags where the idiom is. No other system is.",
        _SPLIT,
        _HEADWORDS,
    ]
    shown = scores.assign(Sentences=scores.pairs, System=scores.method)
    return Table("PIE: rewritten sentences", shown, ["Sentences", "System"], notes, contest=())
