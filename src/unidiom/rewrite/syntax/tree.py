"""A sentence's words in a tree, and a phrase's place in it. The labels are Universal Dependencies'."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from unidiom.text.spans import Span

Place = Literal["attribute", "nominal", "object", "complement", "postmodifier", "adverbial", "alone"]

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
SUBJECTS = ("nsubj", "nsubj:pass")
DETERMINING = ("det", "nmod:poss", "nummod")
_AUXILIARY = ("aux", "aux:pass", "cop")
_MODIFYING = (*DETERMINING, "amod", "compound")
_MINOR = (*_MODIFYING, *_AUXILIARY, "advmod", "case", "cc", "mark")
_RELATIVES = ("that", "which", "who", "que")
_PLACES: dict[str, Place] = {
    **dict.fromkeys(SUBJECTS, "nominal"),
    **dict.fromkeys(("obj", "iobj"), "object"),
    **dict.fromkeys(("acl", "amod", "nmod"), "postmodifier"),
    **dict.fromkeys(("advcl", "advmod", "obl", "compound:prt"), "adverbial"),
    "xcomp": "complement",
}


@dataclass(eq=False)
class Node:
    """A word or a punctuation mark. Every word gets a guess at each feature, whatever its tag."""

    text: str  # in lower case, with a straight apostrophe
    span: Span
    is_sure: bool  # its head is likelier than all others together
    tag: str
    relation: str
    verbform: str
    number: str
    gender: str
    head: "Node" = field(init=False, repr=False)  # the root is its own head
    below: list["Node"] = field(default_factory=list, repr=False)

    def dependents(self, *relations: str) -> list["Node"]:
        return [node for node in self.below if node.relation in relations]

    @property
    def first_conjunct(self) -> "Node":
        """The word that holds a coordination's place in the sentence: "cats" of "cats and dogs"."""
        is_joined = self.relation == "conj" and self.head.span < self.span
        return self.head.first_conjunct if is_joined and not self.dependents(*SUBJECTS) else self

    @property
    def auxiliaries(self) -> list["Node"]:
        """Its own, or those that it shares, as "left" does in "has packed and left"."""
        first = self.first_conjunct
        shared = first.dependents(*_AUXILIARY) if first.verbform == self.verbform else []
        return self.dependents(*_AUXILIARY) or shared

    @property
    def subject(self) -> "Node | None":
        """Of a verb or a predicate. A relative pronoun gives way to the noun that it stands for."""
        first = self.first_conjunct
        subject = next(reversed(first.dependents(*SUBJECTS)), None)
        is_relative = subject and first.relation == "acl:relcl" and subject.text in _RELATIVES
        return first.head if is_relative else subject

    @property
    def is_plural(self) -> bool:
        return self.number == "Plur" or bool(self.dependents("conj"))


@dataclass(frozen=True)
class Phrase:
    """A stretch of a sentence, which holds an expression's words and whatever stands among them."""

    sentence: list[Node]
    span: Span
    words: list[Node]  # the expression's own, in its headword's order

    def within(self, span: Span) -> list[Node]:
        return [node for node in self.sentence if node.span[0] < span[1] and node.span[1] > span[0]]

    @cached_property
    def inside(self) -> list[Node]:
        return self.within(self.span)

    @property
    def previous(self) -> Node | None:
        return next((node for node in reversed(self.sentence) if node.span[1] <= self.span[0]), None)

    @property
    def next(self) -> Node | None:
        return next((node for node in self.sentence if node.span[0] >= self.span[1]), None)

    @cached_property
    def link(self) -> Node | None:
        """Its last word, if that leads on to what follows, as in "a blind eye to" the fraud."""
        last = self.words[-1]
        leads_on = last.relation in ("case", "mark") and last.head.span[0] >= self.span[1]
        return last if leads_on and last is not self.words[0] else None

    @property
    def repeated_links(self) -> list[Node]:
        """The second "to" of "a blind eye to fraud and to theft"."""
        conjuncts = self.link.head.dependents("conj") if self.link else []
        return [node for conjunct in conjuncts for node in conjunct.dependents("case", "mark")[:1]]

    @cached_property
    def top(self) -> Node:
        """The word by which it hangs in the sentence."""
        tops = [node for node in tops_of(self.inside) if node is not self.link] or self.words
        return next((node for node in tops if node.relation not in _MINOR), tops[-1])

    def dependents(self, *relations: str) -> list[Node]:
        """The words outside it that hang on it."""
        found = (each for node in self.inside for each in node.dependents(*relations))
        return [node for node in found if node not in self.inside]

    @cached_property
    def place(self) -> Place:
        node = self.top.head if self.top.relation in ("case", "mark") else self.top
        is_compound = len(self.inside) == 1 < len(self.words) and self._is_before(
            "NOUN", "PROPN", "ADJ", "NUM"
        )
        is_compound &= not node.dependents(*SUBJECTS, "aux", "mark", "obj")  # "they cherry-pick data"
        if (self.is_determined or is_compound or self._modifies_what_follows(node)) and not self.link:
            return "attribute"
        if any(each is self.previous and each.text != "all" for each in self.dependents(*_MODIFYING, "case")):
            return "nominal"
        if node.dependents("cop") or node.first_conjunct.dependents("cop"):
            return "complement"
        return _PLACES.get(node.first_conjunct.relation, "alone")

    @property
    def runs_on(self) -> bool:
        """Whether its last word belongs to a noun after it, as in "hit the road" block."""
        return self._modifies_what_follows(self.words[-1]) and self.words[-1].is_sure

    @property
    def is_determined(self) -> bool:
        """Whether it stands between a noun and that noun's article or adjective."""
        return self.previous is not None and self._modifies_what_follows(self.previous)

    def _modifies_what_follows(self, node: Node) -> bool:
        is_cut_off = self._is_before("ADP", "AUX", "DET", "PART", "PRON", "SCONJ")
        return node.relation in _MODIFYING and node.head.span[0] >= self.span[1] and not is_cut_off

    def _is_before(self, *tags: str) -> bool:
        return self.next is not None and self.next.tag in tags

    @property
    def is_whole(self) -> bool:
        """Whether its words hang together, and not on any other word among them."""
        body = [node for node in self.inside if node is not self.link]
        return len(tops_of(body)) == 1 and all(
            node.head in self.words or node is self.top for node in self.words if node is not self.link
        )


def tops_of(nodes: list[Node]) -> list[Node]:
    """Those whose heads are not among them. A whole constituent has one."""
    return [node for node in nodes if node.tag != "PUNCT" and (node.head is node or node.head not in nodes)]
