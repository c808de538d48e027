"""Find and paraphrase over running text."""
