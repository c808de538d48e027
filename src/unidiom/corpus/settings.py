"""The settings of collecting contexts."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, PositiveInt


class Scan(BaseModel):
    """The settings that decide what a shard yields."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    unit: Literal["sentence", "line"] = "sentence"
    field: str | None = None
    encoding: str | None = None
    keep_all: bool = False
    min_words: NonNegativeInt = 16
    max_words: PositiveInt = 199
    max_word_length: PositiveInt = 20
    pool: PositiveInt = 2000
    seed: NonNegativeInt = 0


class Collection(Scan):
    """With the settings that decide how the shards' pools become a sample."""

    max_sentences: PositiveInt = 300
    min_sentences: PositiveInt = 5
    window: PositiveInt = 3
    drop_nested: bool = False  # contexts that have the form inside a longer name or compound
