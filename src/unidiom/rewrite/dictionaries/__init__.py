"""Dictionaries: their format, and the built-in ones."""
