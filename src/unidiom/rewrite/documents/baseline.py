"""The uses that a project has accepted for now, known by their file, idiom and sentence, and not by line."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError
from rapidfuzz.fuzz import ratio

from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.document import OBJECT
from unidiom.rewrite.documents.proposals import Proposal
from unidiom.store.atomic import write_text
from unidiom.text.reading import read_text

_ALIKE = 80  # percent: a sentence may have a word or two corrected


class _Use(BaseModel):
    headword: str
    sentence: str


class _Stored(BaseModel):
    version: Literal[1]
    files: dict[str, list[_Use]]  # named from the baseline's folder


class Baseline:
    def __init__(self, path: Path, may_be_new: bool = False) -> None:
        self.path, self._folder = path, path.parent.resolve()
        self._files: dict[str, list[_Use]] = {}
        if not (path.exists() or may_be_new):
            raise UnidiomError(f"no baseline at {path}; --update-baseline writes one")
        if path.exists() and (text := read_text(path).strip()):
            try:
                self._files = _Stored.model_validate_json(text).files
            except ValidationError as error:
                fault = error.errors()[0]["msg"]
                raise UnidiomError(
                    f"{path} is not a baseline ({fault}); mend it, or name a new file"
                ) from None
        self._gone = [name for name in self._files if name != "-" and not (self._folder / name).exists()]

    def new(self, path: str, found: Sequence[Proposal]) -> list[Proposal]:
        """Each known use excuses one that was found, the most alike first. A file may have been renamed."""
        names = [name] if (name := self._name(path)) in self._files else self._gone
        known = [(name, old) for name in names for old in self._files[name]]
        pairs = [
            (-likeness, index, place)
            for index, use in enumerate(map(_use, found))
            for place, (_, old) in enumerate(known)
            if old.headword == use.headword and (likeness := ratio(old.sentence, use.sentence)) >= _ALIKE
        ]
        new, unspent = dict(enumerate(found)), dict(enumerate(known))
        for _, index, place in sorted(pairs):
            if index in new and place in unspent:
                name, old = unspent.pop(place)
                self._files[name].remove(old)
                del new[index]
        return list(new.values())

    def update(self, checked: Iterable[str], found: Iterable[tuple[str, Proposal]]) -> None:
        """Files that were not checked keep their entries, while they exist."""
        files = dict(self._files)
        files |= {name: [] for name in (*self._gone, *map(self._name, checked))}
        for path, proposal in found:
            files[self._name(path)].append(_use(proposal))
        stored = _Stored(version=1, files={name: uses for name, uses in sorted(files.items()) if uses})
        write_text(self.path.resolve(), stored.model_dump_json(indent=1) + "\n")

    def _name(self, path: str) -> str:
        name = path if path == "-" else os.path.relpath(Path(path).resolve(), self._folder)
        return Path(os.fsencode(name).decode(errors="replace")).as_posix()


def _use(proposal: Proposal) -> _Use:
    sentence = proposal.passage.text[slice(*proposal.sentence)].replace(OBJECT, "…")
    return _Use(headword=proposal.finding.headword, sentence=" ".join(sentence.split()))
