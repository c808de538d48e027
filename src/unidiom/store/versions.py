"""The version of each stage whose results are stored.

Raise a number when a change to the code alters that stage's results. It is part of every path and cache
key made from that stage onwards, so no older result is used again.
"""

STAGE_VERSIONS = {
    "scan": 1,
    "sample": 1,
    "passes": 1,
    "paper": 1,
    "best": 1,
    "fewshot": 1,
    "encoder": 1,
    "predict": 1,
    "score": 1,
}
