"""The least confidence for a change, by default. It stands alone so that `--help` imports nothing heavy."""

THRESHOLD = 0.8
