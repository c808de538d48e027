"""Wording: the words, in the right form, that take the place of a use."""
