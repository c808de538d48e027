"""The version of each stage whose results are stored.

Raise a number when a change to the code alters that stage's results. It is part of every path and cache
key made from that stage onwards, so no older result is used again.
"""

STAGE_VERSIONS = {
    # What the models compute, and the methods on top of it.
    "passes": 1,
    "paper": 3,
    "definitions": 1,
    "best": 3,
    # The workflow's rules.
    "fetch_data": 1,
    "fetch_model": 1,
    "forms": 1,
    "scan": 1,
    "sample": 1,
    "task": 1,
    "predict": 1,
    "fewshot": 1,
    "encoder": 1,
    "similarity": 1,
    "snowclones": 1,
    "candidates": 1,
    "semantic": 1,
    "thresholds": 1,
    "taggers": 1,
    "table": 2,
    "page": 1,
}
