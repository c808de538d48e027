"""Digests, atomic writes, locks and the content cache."""
