"""The paraphraser's benchmark: OMP_NUM_THREADS=1 python benchmarks/paraphrasing.py MIRROR [PART ...]

Times are CPU seconds. docs/performance.md has the figures.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from engines import measure_lookup, measure_speed
from footprint import measure_memory, measure_planning, measure_scan
from workload import Workload

PARTS = {
    "speed-16": partial(measure_speed, forms=8, sentences=16, engines=["exact", "fast"]),
    "speed-300": partial(measure_speed, forms=1, sentences=300, engines=["fast"]),
    "lookup": measure_lookup,
    "scan": measure_scan,
    "memory": measure_memory,
    "planning": measure_planning,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    arguments = parser.parse_args()
    workload = Workload(arguments.mirror)
    for part in arguments.parts:
        result = json.loads(json.dumps(PARTS[part](workload)), parse_float=lambda text: round(float(text), 3))
        print(part, json.dumps(result, indent=2, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
