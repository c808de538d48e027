"""The parts of `best` that can be left out."""

PARTS: tuple[str, ...] = ()
