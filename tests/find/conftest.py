from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[2] / "sample"


@pytest.fixture(scope="session")
def english(sample):
    return sample / "parseme/1.1/EN"


@pytest.fixture
def write_cupt(tmp_path):
    """Write sentences such as `gave=give/1:VPC it up/1`: each word with its lemma and its last column."""

    def write(name, *sentences):
        lines = []
        for sentence in sentences:
            for number, token in enumerate(sentence.split(), 1):
                word, _, code = token.partition("/")
                form, _, lemma = word.partition("=")
                lines.append("\t".join([str(number), form, lemma or form, *"_______", code or "*"]))
            lines.append("")
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write
