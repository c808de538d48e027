"""The experiments of the ASMR paper (Bezançon and Lejeune 2025)."""
