"""`rewrite --interactive`: a question for each finding, as in `git add -p`."""

import re
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from rich.console import Console
from rich.text import Text

from unidiom.cli.config import ignore_always
from unidiom.errors import UnidiomError
from unidiom.rewrite.documents.document import Offer
from unidiom.rewrite.documents.edits import Edit, applied
from unidiom.rewrite.documents.files import replace_file
from unidiom.rewrite.documents.proposals import Proposal
from unidiom.text.reading import TextFile

with suppress(ImportError):
    import readline  # noqa: F401 (it gives `input` the arrow keys)

_HELP = {
    "y": "accept the first wording",
    "2": "accept the wording with that number",
    "e": "type your own",
    "n": "skip this one",
    "i": "always ignore this idiom, by adding it to the config file",
    "q": "quit; what you accepted is saved",
}
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f]")


class Review:
    """Each change is written as soon as it is accepted, so however the session ends, none is lost."""

    def __init__(self, gloss: bool) -> None:
        self.gloss, self.has_quit = gloss, False
        self.shown = self.accepted = 0
        self._ignored: set[str] = set()
        self._console = Console(soft_wrap=True, highlight=False, markup=False, emoji=False)

    def __call__(self, file: TextFile, encoded: Callable[[str], bytes], found: Sequence[Proposal]) -> None:
        made: list[Edit] = []
        for number, use in enumerate(found, 1):
            if self.has_quit or use.finding.headword in self._ignored:
                continue
            self.shown += 1
            offers = use.offers(made, self.gloss)
            self._show(f"{file.path}:{use.finding.line}:{use.finding.column}", use, offers, made)
            if edits := self._answer(f"({number}/{len(found)})", use, offers, made, file):
                with _uninterrupted():
                    old, new = (applied(use.document.source, each) for each in (made, [*made, *edits]))
                    replace_file(file.path, encoded(old), encoded(new))
                    made += edits
                    self.accepted += 1

    def _show(self, place: str, use: Proposal, offers: Sequence[Offer], made: Sequence[Edit]) -> None:
        self._console.print()
        self._console.print(_plain(f"{place}: {use.message}"), style="bold")
        self._console.print(
            "  -", _sentence(use, [(*use.span, use.document.source[slice(*use.span)])], made, "red")
        )
        for number, offer in enumerate(offers, 1):
            self._console.print(f"{number:3}", _sentence(use, offer.edits, made, "green"))
        if reason := use.passage.kept_because:
            self._console.print(f"    This text cannot be changed here: {reason}.")
        elif offers and not use.finding.edits:
            self._console.print("    These may not suit the sentence.")

    def _answer(
        self, count: str, use: Proposal, offers: Sequence[Offer], made: Sequence[Edit], file: TextFile
    ) -> Sequence[Edit]:
        numbered = {str(number): offer for number, offer in enumerate(offers, 1)}
        keys = [*["y"] * bool(offers), *list(numbered)[1:], *["e"] * (not use.passage.kept_because), *"niq?"]
        while True:
            key = self._asked(f"{count} Change it [{','.join(keys)}]? ").lower()
            key = {"y": "1", "yes": "1", "no": "n", "quit": "q"}.get(key, key)
            if key == "q" or self.has_quit:
                self.has_quit = True
                return ()
            try:
                if key == "n":
                    return ()
                if key == "i":
                    self._ignore(use.finding.headword)
                    return ()
                if key == "e" and key in keys:
                    offer = self._typed(use, made)
                elif not (offer := numbered.get(key)):
                    print(*(f"{each} - {_HELP[each]}" for each in keys if each in _HELP), sep="\n")
                if offer:
                    file.encoded("".join(new for *_, new in offer.edits))  # it may lack a letter
                    return offer.edits
            except UnidiomError as error:
                self._console.print(_plain(str(error)), style="red")

    def _typed(self, use: Proposal, made: Sequence[Edit]) -> Offer | None:
        what = "Explain" if self.gloss else "Replace"
        if not (wording := self._asked(f'{what} "{use.finding.text}" with (nothing goes back): ')):
            return None
        if not (offer := use.typed(wording, made, self.gloss)).edits:
            raise UnidiomError("That would change nothing, or change a link or other markup.")
        self._console.print("  +", _sentence(use, offer.edits, made, "green"))
        return offer

    def _ignore(self, headword: str) -> None:
        config = ignore_always(headword, Path.cwd())
        self._ignored.add(headword)
        self._console.print(_plain(f'Added "{headword}" to ignore in {config}'))

    def _asked(self, prompt: str) -> str:
        try:
            return "" if self.has_quit else _plain(input(f"{_plain(prompt)} "))
        except EOFError:
            print()
            self.has_quit = True
            return ""


def _plain(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def _sentence(use: Proposal, edits: Sequence[Edit], made: Sequence[Edit], colour: str) -> Text:
    """As it would be written, on one line, with these edits in colour."""
    start, end = use.passage.in_source(*use.sentence)
    start, end = min(start, edits[0][0]), max(end, edits[-1][1])
    text, position = Text(), start
    for edit in sorted([*edits, *(edit for edit in made if start <= edit[0] and edit[1] <= end)]):
        text.append(_on_one_line(use.document.source[position : edit[0]]))
        text.append(_on_one_line(edit[2]), f"bold {colour}" if edit in edits else "")
        position = edit[1]
    return text.append(_on_one_line(use.document.source[position:end]))


def _on_one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", re.sub(r" *[\r\n][\s>]*", " ", text))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C takes effect afterwards."""
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if caught:
        signal.raise_signal(signal.SIGINT)
