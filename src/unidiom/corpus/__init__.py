"""Shards, scanning and sampling."""
