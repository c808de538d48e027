"""Spans, tokens and the one layer that reads files."""
