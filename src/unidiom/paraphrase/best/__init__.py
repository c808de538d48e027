"""The `best` method: wider candidates than the paper's, ranked by a few fitted weights."""
