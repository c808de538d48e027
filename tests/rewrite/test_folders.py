"""Which files are taken for the user's own prose."""

import subprocess
from pathlib import Path

import pytest

from unidiom import UnidiomError
from unidiom.rewrite.documents.folders import document_paths
from unidiom.rewrite.documents.formats import format_of


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(*names, text="words"):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_a_folder_gives_only_the_authors_documents():
    own = ["README.md", "licensing.md", "docs/copying.md", "docs/notes.txt", "docs/user-requirements.txt"]
    write(*own, "CMakeLists.txt", "LICENSE.txt", "LICENSE-MIT.md", "MIT-LICENSE.txt", "docs/license.md")
    write("requirements-dev.txt", "robots.txt", "a.egg-info/SOURCES.txt", "vendor/a.md", "docs/index.adoc")
    write("env/conda-meta/history", "env/a.md", "out/CMakeCache.txt", "out/a.txt")
    assert document_paths([".", "README.md"]) == (own, ["docs/index.adoc"])
    assert "docs/index.adoc" in document_paths(["."], as_text=True)[0]


@pytest.mark.parametrize("top", [".", "docs"])
def test_what_git_ignores_is_passed_over(top):
    subprocess.run(["git", "init", "-q"], check=True)
    write(
        ".gitignore", text="# built\r\nbuild/\r\n/top.md\r\n*.gen.md\r\nbin\\\r\ndocs/api/*\r\n!index.md\r\n"
    )
    write("docs/.gitignore", text="!kept.gen.md\ndrafts")
    write(".git/info/exclude", text="mine.md")
    names = ["top.md", "build/a.md", "a.gen.md", "kept.gen.md", "drafts/a.md", "api/a.md", "api/index.md"]
    write(*(Path(folder, name) for folder in (".", "docs") for name in [*names, "mine.md"]))
    listed = subprocess.check_output(
        ["git", "ls-files", "-o", "--exclude-standard", f"{top}/*.md"], text=True
    )
    assert sorted(document_paths([top])[0]) == listed.split() != []
    assert document_paths(["docs/build", "top.md"])[0] == ["docs/build/a.md", "top.md"]


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("README", "text"),
        ("myfile", "text"),
        ("a.TXT", "text"),
        ("a.md.gz", "markdown"),
        ("a.Rmd", "quarto"),
        ("a.rst", "rst"),
    ],
)
def test_a_named_file_is_read_by_its_suffix(name, format):
    write(name)
    assert format_of(name) == format


@pytest.mark.parametrize("name", ["a.py", "a.py.gz", "a.json", "Makefile", "LICENSE", "CMakeLists.txt"])
def test_a_named_file_that_is_not_prose_is_refused(name):
    write(name)
    with pytest.raises(UnidiomError, match=f"{name} does not look like prose.*--format"):
        format_of(name)


def test_a_script_is_known_by_its_first_line():
    write("deploy", text="#!/bin/sh\n")
    Path("deploy").chmod(0o755)
    with pytest.raises(UnidiomError, match="does not look like prose"):
        format_of("deploy")
