"""The experiments of Wada et al. (2023): the jobs, the grid that plans them, and the tables."""
