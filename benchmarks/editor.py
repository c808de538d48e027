"""The language server's CPU time for an edit to a 5,000-word page of news, beside that of `check`.

python benchmarks/editor.py MIRROR
"""

import asyncio
import resource
import statistics
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

import psutil
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from unidiom.store.digests import stable_hash
from unidiom.text.reading import TextFile

COMMAND = str(Path(sys.executable).with_name("unidiom"))
WORDS, SENTENCES_A_PARAGRAPH = 5000, 4


def paragraphs(mirror: str) -> list[str]:
    lines = sorted({line.text for line in TextFile(Path(mirror, "raw/en-news.txt.xz"))}, key=stable_hash)
    count = next(n for n, words in enumerate(accumulate(len(x.split()) for x in lines), 1) if words >= WORDS)
    return [" ".join(lines[n : n + SENTENCES_A_PARAGRAPH]) for n in range(0, count, SENTENCES_A_PARAGRAPH)]


def check_seconds(path: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    assert subprocess.run([COMMAND, "check", path], capture_output=True).returncode == 1
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


async def compare(path: Path, page: list[str]) -> None:
    """Each paragraph with a finding is edited in turn: the others cost less, as the model seldom runs."""
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(COMMAND, "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    (server,) = psutil.Process().children()

    async def timed(notify, params) -> tuple[float, set[int]]:
        before = sum(server.cpu_times()[:2])
        notify(params)
        found = {each.range.start.line // 2 for each in (await published.get()).diagnostics}
        return sum(server.cpu_times()[:2]) - before, found

    def opening(path: Path, text: str) -> lsp.DidOpenTextDocumentParams:
        return lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(path.as_uri(), "", 0, text))

    await timed(client.text_document_did_open, opening(path.with_stem("first"), "They threw in the towel."))
    path.write_text(text := "\n\n".join(page), "utf-8")
    whole, found = await timed(client.text_document_did_open, opening(path, text))
    edits = []
    for version, index in enumerate(sorted(found), 1):
        page[index] = page[index].replace(".", " today.")  # in every sentence, so that no cache helps
        document = lsp.VersionedTextDocumentIdentifier(version, path.as_uri())
        change = lsp.TextDocumentContentChangeWholeDocument("\n\n".join(page))
        params = lsp.DidChangeTextDocumentParams(document, [change])
        edits.append((await timed(client.text_document_did_change, params))[0])
    check, median = check_seconds(path), statistics.median(edits)
    print(f"check: {check:.1f} s; the whole page, with the model loaded: {whole:.1f} s")
    print(f"{len(edits)} edits: median {median:.2f} s, {median / check:.3f} of check", end="; ")
    print(f"slowest {max(edits):.2f} s, {max(edits) / check:.3f} of check")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(compare(Path(folder, "page.md"), paragraphs(sys.argv[1])))
