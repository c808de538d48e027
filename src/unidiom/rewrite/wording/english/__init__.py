"""Fit an English paraphrase into a sentence. There is no parser: the rules read the words nearby."""
