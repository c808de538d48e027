"""Find expressions and their variants."""
