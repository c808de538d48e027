"""Documents: the prose in a file, and the edits that put changes back."""
