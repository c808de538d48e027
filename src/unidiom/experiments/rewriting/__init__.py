"""The experiments on `rewrite`: fitting its judge, and scoring what users get by default."""
