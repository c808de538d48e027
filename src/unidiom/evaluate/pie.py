"""PIE (Zhou et al. 2021): sentences with an idiom, each with a plain version that a person wrote."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from unidiom.evaluate.detokenizing import detokenized
from unidiom.text.rows import read_rows


@dataclass(frozen=True)
class Pair:
    idiom: str
    text: str
    plain: str
    without_idiom: str  # by the data's own tags, which are noisy


def read_pie(path: str | Path) -> Iterator[Pair]:
    for row in read_rows(path, ["Idiom", "Idiomatic_Sent", "Literal_Sent", "Idiomatic_Label"]):
        tokens = row["Idiomatic_Sent"].split()
        tagged = {index for index, tag in enumerate(row["Idiomatic_Label"].split()) if tag != "O"}
        rest = [token for index, token in enumerate(tokens) if index not in tagged]
        texts = (detokenized(each)[0] for each in (tokens, row["Literal_Sent"].split(), rest))
        yield Pair(row["Idiom"], *texts)
