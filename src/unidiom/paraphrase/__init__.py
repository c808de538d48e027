"""Cluster an expression's contexts into senses, and rank paraphrases for each."""
