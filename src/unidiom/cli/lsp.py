"""`unidiom lsp`: `check`'s findings as diagnostics in an editor, each with its code actions."""

import asyncio
import sys
from collections.abc import Container, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from importlib import metadata
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from unidiom.cli.config import choices, ignore_always
from unidiom.errors import UnidiomError
from unidiom.rewrite.calls import shared_rewriter
from unidiom.rewrite.documents.document import Change, Document, Offer
from unidiom.rewrite.documents.folders import is_excluded
from unidiom.rewrite.documents.formats import FORMATS, SUFFIXES, is_boilerplate, needs_its_parser, parsed
from unidiom.rewrite.documents.proposals import Proposal, proposals

Action = lsp.CodeAction | lsp.Command

IGNORE = "unidiom.ignore"
# Editors' names for the formats, for a buffer whose name has no suffix.
_LANGUAGES = {"plaintext": "text", "restructuredtext": "rst", "rmd": "quarto"} | {
    name: name for name in FORMATS
}


def _path(uri: str) -> Path:
    return Path(to_fs_path(uri) or "untitled").absolute()


class Page:
    """An open document. It remembers what was found in each passage, so that only changed ones are judged."""

    def __init__(self, uri: str, language_id: str | None, flags: Mapping[str, Any]) -> None:
        self._path, self._flags = _path(uri), flags
        suffix = self._path.suffix.lower()
        self._format = SUFFIXES.get(suffix) if suffix else _LANGUAGES.get(language_id or "")
        self._changes: dict[str, list[Change]] = {}
        self._judged_by: object = None

    def found_in(self, source: str, dismissed: Container[str] = ()) -> list[Proposal]:
        """The idioms `dismissed` in this editor are only filtered out, so that nothing is judged again."""
        chosen = choices(self._flags, self._path.parent)
        if not self._format or is_boilerplate(self._path) or is_excluded(self._path, chosen.exclude):
            return []
        document = parsed(source, (not needs_its_parser(self._path) and chosen.format) or self._format)
        ignore = [idiom for idiom in chosen.ignore if idiom not in dismissed]
        rewriter = shared_rewriter(chosen.lexicon, chosen.device, chosen.lang, chosen.add, ignore)
        known = self._changes if self._judged_by == (rewriter, chosen.threshold) else {}
        prose = document.prose()
        new = [text for text in dict.fromkeys(prose) if text not in known]
        known |= zip(new, rewriter.changes(new, chosen.threshold, quotations=False), strict=True)
        self._changes, self._judged_by = {text: known[text] for text in prose}, (rewriter, chosen.threshold)
        changes = ([each for each in known[text] if each.headword not in chosen.ignore] for text in prose)
        return list(proposals(document, changes, rewriter.lang))


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, as pygls would misplace an edit after a form feed or U+2028.
        super().__init__("unidiom", metadata.version("unidiom"), lsp.TextDocumentSyncKind.Full)
        self.pages: dict[str, Page] = {}
        self.dismissed: set[str] = set()
        self._worker = ThreadPoolExecutor(1)  # messages are read while the model works
        self._turn = asyncio.Lock()

    async def found_in(self, uri: str) -> list[Proposal] | None:
        """None if the text changed meanwhile: keystrokes that were overtaken are never judged."""
        source = self._source(uri)
        async with self._turn:
            if source is None or source != self._source(uri):
                return None
            work = self._worker.submit(self.pages[uri].found_in, source, self.dismissed)
            found = await asyncio.wrap_future(work)
        return found if source == self._source(uri) else None

    def _source(self, uri: str) -> str | None:
        return self.workspace.get_text_document(uri).source if uri in self.pages else None

    async def diagnose(self, uri: str) -> None:
        try:
            if (found := await self.found_in(uri)) is None:
                return
            diagnostics = list(map(self._diagnostic, found))
        except UnidiomError as error:  # not a message, which would pop up at every keystroke
            top = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
            diagnostics = [lsp.Diagnostic(top, str(error), lsp.DiagnosticSeverity.Error, source="unidiom")]
        if uri in self.pages:
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    async def diagnose_all(self) -> None:
        for uri in list(self.pages):
            await self.diagnose(uri)

    def actions(self, uri: str, within: lsp.Range, found: Sequence[Proposal]) -> Iterator[Action]:
        for use in found:
            diagnostic = self._diagnostic(use)
            if diagnostic.range.end < within.start or within.end < diagnostic.range.start:
                continue
            text, headword = use.finding.text, use.finding.headword
            fix: dict[str, Any] = {"kind": lsp.CodeActionKind.QuickFix, "diagnostics": [diagnostic]}
            for offer in use.offers():
                title, is_best = f'Replace "{text}" with "{offer.wording}"', offer.edits == use.finding.edits
                yield lsp.CodeAction(title, **fix, edit=self._edit(uri, use, offer), is_preferred=is_best)
            for offer in use.offers(gloss=True)[:1]:
                title = f'Explain: "{text} [{offer.wording}]"'
                yield lsp.CodeAction(title, **fix, edit=self._edit(uri, use, offer))
            yield lsp.Command(f'Always ignore "{headword}"', IGNORE, arguments=[uri, headword])

    def _diagnostic(self, use: Proposal) -> lsp.Diagnostic:
        place, severity = self._range(use.document, *use.span), lsp.DiagnosticSeverity.Information
        return lsp.Diagnostic(place, use.message, severity, code=use.finding.headword, source="unidiom")

    def _edit(self, uri: str, use: Proposal, offer: Offer) -> lsp.WorkspaceEdit:
        edits = [lsp.TextEdit(self._range(use.document, start, end), new) for start, end, new in offer.edits]
        return lsp.WorkspaceEdit({uri: edits})

    def _range(self, document: Document, *places: int) -> lsp.Range:
        """In UTF-16 code units, unless the editor asked for others."""
        units = self.workspace.position_codec.client_num_units
        lines = ((document.line_index(place), place) for place in places)
        return lsp.Range(
            *(lsp.Position(n, units(document.source[document.lines[n][0] : at])) for n, at in lines)
        )


def serve(flags: Mapping[str, Any]) -> None:
    server = Server()

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    async def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        uri = params.text_document.uri
        server.pages[uri] = Page(uri, params.text_document.language_id, flags)
        await server.diagnose(uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    async def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        await server.diagnose(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    async def saved(_: lsp.DidSaveTextDocumentParams) -> None:
        await server.diagnose_all()  # the config or a dictionary may have changed

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    async def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        server.pages.pop(params.text_document.uri, None)
        server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
    async def code_actions(params: lsp.CodeActionParams) -> list[Action]:
        uri = params.text_document.uri
        try:
            return list(server.actions(uri, params.range, await server.found_in(uri) or ()))
        except UnidiomError:  # a diagnostic shows it
            return []

    @server.command(IGNORE)
    async def ignore(uri: str, headword: str) -> None:
        server.dismissed.add(headword)
        try:
            ignore_always(headword, _path(uri).parent)
        except UnidiomError as error:
            server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, str(error)))
        await server.diagnose_all()

    protocol = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # a library's print would corrupt it
        server.start_io(stdout=protocol)
