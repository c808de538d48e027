"""What the grammars that read a parse have in common."""

import re
from collections.abc import Iterable, Iterator

from unidiom.rewrite.dictionaries.dictionary import Sense
from unidiom.rewrite.documents.edits import Edit
from unidiom.rewrite.syntax.tree import NOMINAL, SUBJECTS, Node, tops_of
from unidiom.rewrite.uses import Use
from unidiom.rewrite.wording.grammar import Grammar, Wording

_INSERTABLE = ("advmod", "amod", "aux", "aux:pass", "compound", "det", "mark", "nummod", "obl")


class ParsedGrammar(Grammar):
    """A language gives the rest: the methods at the end, and its words that have no content."""

    closed: frozenset[str]

    def allows(self, use: Use, sense: Sense) -> bool:
        return not use.is_name and self.may_be(use, self.role(use, sense)) and _hangs_together(use)

    def wordings(self, use: Use, sense: Sense, paraphrase: str) -> Iterator[Wording]:
        role = self.role(use, sense)
        for each in () if _is_entangled(use, role) else dict.fromkeys(self.forms(use, role, paraphrase)):
            has_room = all(use.room[0] <= start < use.room[1] for start, *_ in each.edits)
            if has_room and not self._repeats(use, each.phrase):
                yield each

    def role(self, use: Use, sense: Sense) -> str:
        """An entry that gives none has that of its use, if its wording can."""
        if sense.role or not sense.paraphrases:
            return sense.role or "predicate"
        phrase, possible = use.phrase, self.roles_of(sense.paraphrases[0])
        first, top = phrase.words[0], phrase.top
        if any(node.relation in SUBJECTS and node.head in phrase.words for node in phrase.words):
            return "verb" if use.is_reordered else "clause"
        if possible == {"verb"} or ("verb" in possible and {first.tag, top.tag} & {"VERB", "AUX"}):
            return "verb"
        is_nominal = top.tag in NOMINAL and first.relation != "case" and phrase.place != "attribute"
        if is_nominal and ("noun" in possible or phrase.place == "nominal"):
            return "noun"
        return "adverb" if "adverb" in possible else "predicate"

    def _repeats(self, use: Use, phrase: str) -> bool:
        """As in "retirement retirement savings", and "the Harbour Institute, an institute"."""

        def content(tokens: list[str]) -> set[str]:
            return {each.removesuffix("s") for each in tokens if each.isalpha() and each not in self.closed}

        texts = use.before, use.written, phrase, use.after
        before, old, own, after = (re.findall(r"\w+|\S", text.lower()) for text in texts)
        new, is_doubled = content(own) - content(old), before[-1:] == own[:1] or after[:1] == own[-1:]
        is_echo = new and new <= content(before[-5:])
        return bool(is_doubled or is_echo or new & content(before[-2:] + after[:2]))

    def roles_of(self, paraphrase: str) -> set[str]:
        """Which of verb, noun and adverb a wording could be."""
        raise NotImplementedError

    def may_be(self, use: Use, role: str) -> bool:
        raise NotImplementedError

    def forms(self, use: Use, role: str, paraphrase: str) -> Iterable[Wording]:
        raise NotImplementedError


def _hangs_together(use: Use) -> bool:
    """The finder lets in any few words. A slot's must be a noun phrase, and the others mere modifiers."""
    for slot, filler in use.fillers:
        tops = [node for node in _tops(use, filler) if filler and node not in use.phrase.words]
        is_nominal = all(top.tag in (*NOMINAL, "DET") and not top.dependents("case", "cop") for top in tops)
        if not slot.endswith("'s") and not (is_nominal and len(tops) < 2):
            return False
    inserted = (node for _, text in use.inserted for node in _tops(use, text) if not use.is_reordered)
    others = [node for node in inserted if node not in use.phrase.words and "proverbia" not in node.text]
    if all(node.relation in ("aux", "mark") and node.head in use.phrase.words for node in others):
        return True  # "waited for the penny to drop"
    return use.phrase.is_whole and all(node.relation in _INSERTABLE for node in others)


def _tops(use: Use, text: str) -> list[Node]:
    start = use.context.text.find(text, use.span[0])
    return tops_of(use.phrase.within((start, start + len(text))))


def _is_entangled(use: Use, role: str) -> bool:
    """Whether the sentence builds on a word that would go: "burn the candle at both ends and the oil"."""
    phrase = use.phrase
    for node in phrase.dependents("conj") if role == "verb" and not phrase.link else ():
        is_bare = node.tag in NOMINAL and not node.dependents(*SUBJECTS, "aux", "cop", "case")
        if is_bare and phrase.next in node.dependents("cc"):
            return True
    first = phrase.inside[0]  # "white and black" sheep
    return first is not phrase.top and first.relation == "conj" and first.head.span < first.span


def respelt(use: Use, node: Node, new: str) -> Edit:
    """Another word in its place, with its capitals. An empty one takes the space after it too."""
    text, (start, end) = use.context.text, node.span
    if not new:
        return start, use.bounds[1] - len(text[end : use.bounds[1]].lstrip()), ""
    is_shouted = text[start:end].isupper() and use.written.isupper() and not use.is_acronym
    return start, end, new.upper() if is_shouted else new.capitalize() if text[start].isupper() else new
