"""Syntax: the tree of the sentence that a use stands in."""
