"""Judging: which uses a passage has, and in which sense each is meant."""
