"""The experiments of Wada et al. (2023): what each of their rules computes."""
