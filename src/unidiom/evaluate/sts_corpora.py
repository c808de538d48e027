"""STS Benchmark (Cer et al. 2017) and ASSIN 2 (Real et al. 2020), with scores divided by five."""

from pathlib import Path
from xml.etree import ElementTree

from unidiom.errors import UnidiomError
from unidiom.text.rows import read_rows

ScoredPair = tuple[str, str, float]


def read_scored_pairs(path: Path, split: str | None = None) -> list[ScoredPair]:
    """ASSIN has a file for each split; STS Benchmark has one file, from which `split` selects."""
    return _read_assin(path) if path.suffix == ".xml" else _read_stsbenchmark(path, split)


def _read_stsbenchmark(path: Path, split: str | None) -> list[ScoredPair]:
    rows = read_rows(path, ["split", "score", "sentence1", "sentence2"])
    return [
        (row["sentence1"], row["sentence2"], row.number("score") / 5)
        for row in rows
        if split in (None, row["split"])
    ]


def _read_assin(path: Path) -> list[ScoredPair]:
    try:
        return [
            (pair.findtext("h", ""), pair.findtext("t", ""), float(pair.attrib["similarity"]) / 5)
            for pair in ElementTree.parse(path).iter("pair")
        ]
    except (OSError, ElementTree.ParseError, KeyError, ValueError) as error:
        raise UnidiomError(f"{path} is not an ASSIN file ({error}); fetch it again") from error
