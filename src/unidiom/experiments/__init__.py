"""The grid of experiments, its tables and its figures."""
