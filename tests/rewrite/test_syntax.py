"""Fitting a parser, and what holds whatever a parser says."""

import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from unidiom.experiments.parsing import fit_parser
from unidiom.lm.judging.judge import reader_of
from unidiom.lm.trees import Analysis
from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.judging.finding import UseFinder
from unidiom.rewrite.languages import rules_of
from unidiom.rewrite.syntax.parser import Parser
from unidiom.text.languages import language_of

MODEL = "FacebookAI/roberta-base"
TREE = """\
1	Sleep	_	VERB	_	VerbForm=Fin	0	root	_	_
2-3	del	_	_	_	_	_	_	_	_
2	de	_	ADP	_	_	4	case	_	_
3	el	_	DET	_	_	4	det	_	_
4	sofa	_	NOUN	_	Gender=Masc|Number=Sing	1	nmod	_	_
5	not	_	ADV	_	_	1	neg	_	_

"""
LABELS = {
    "tag": "ADJ ADP ADV AUX DET NOUN PRON PUNCT VERB",
    "relation": "acl:relcl advmod amod aux aux:pass case cc compound conj cop det mark nsubj obj xcomp",
    "verbform": "Fin Inf Part",
    "number": "Sing Plur",
    "gender": "Masc Fem",
}
ENTRIES = {
    "en": "sour grapes|resentment|noun, turn a blind eye to|ignore|verb, the penny drops|it is clear|clause,"
    "sit on the fence|be undecided|verb, throw someone under the bus|betray someone|, on edge|tense|",
    "pt": "puxar o saco de|bajular|verb, a ficha cai|tudo fica claro|clause, cabeça-dura|teimoso|adjective,"
    "deixar alguém na mão|abandonar alguém|, bode expiatório|falso culpado|noun",
}
TEXTS = {
    "en": "A proverbial sour grapes didn't sit on the fence, and turned a blind eye to it and to us. "
    "The penny has dropped: I threw the old man under the bus on edge. The fence was sat on.",
    "pt": "Ela puxou muito o saco do chefe e da filha. A ficha não caiu: vou deixá-lo na mão, cabeça-dura, e "
    "os bodes expiatórios",
}


def test_a_parser_learns_its_trees_in_one_scheme_and_is_scored(tmp_path):
    trees, out, scores = tmp_path / "trees.conllu", tmp_path / "parser.safetensors", tmp_path / "scores.csv"
    trees.write_text(TREE * 2)
    fit_parser(out, scores, [trees], trees, MODEL, layer=1, epochs=40, seed=0)
    text = "Sleep del sofa not"
    nodes = Parser(out, lambda model: reader_of(model, "auto"))(text, (0, len(text)), (0, 5))
    assert [(node.relation, node.head.text) for node in nodes] == [
        ("root", "sleep"),
        ("case", "sofa"),
        ("obl", "sleep"),
        ("advmod", "sleep"),
    ]
    assert pd.read_csv(scores).set_index("measure").value["head and relation"] == 100


def test_a_gloss_a_line_break_and_capitals_do_not_change_the_tree():
    def tree(text):
        nodes = rules_of("en").parse()(text, (0, len(text)), (4, 12))
        return [(node.text, node.relation, node.head.text) for node in nodes]

    plain = tree("the red tape doesn't cost much")
    assert ("tape", "nsubj", "cost") in plain
    assert tree("the red tape [bureaucracy]\n  doesn’t cost much") == plain
    assert tree("THE RED TAPE DOESN'T COST MUCH") == plain


class Guesser(Parser):
    """Its trees may even have rings, as a real one's may."""

    def __init__(self, seed):
        super().__init__(None, None)
        self._rng = random.Random(seed)

    def analyze(self, sentence):
        size, pick = len(sentence.spans), self._rng.choices
        heads = [min(max(0, at + self._rng.randint(-3, 3)), size - 1) for at in range(size)]
        labels = {kind: pick(names.split(), k=size) for kind, names in LABELS.items()}
        return Analysis(heads, labels), pick([0.4, 1], k=size)


@pytest.mark.parametrize("lang", TEXTS)
@settings(max_examples=25)
@given(st.integers())
def test_whatever_the_tree_no_two_uses_change_one_word(lang, seed):
    entries = (entry.strip().split("|") for entry in ENTRIES[lang].split(","))
    senses = [Sense(expression, (paraphrase,), role or None) for expression, paraphrase, role in entries]
    grammar, taken = rules_of(lang).grammar, set()
    for found in UseFinder(senses, language_of(lang), grammar, Guesser(seed))(TEXTS[lang]):
        use, sense = found.interpretations[0]
        edits = (edit for each in grammar.wordings(use, sense, *sense.paraphrases) for edit in each.edits)
        own = {at for start, end, *_ in (use.span, *edits) for at in range(start, end)}
        assert taken.isdisjoint(own)
        taken |= own
