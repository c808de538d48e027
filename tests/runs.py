"""Run the real workflow in a folder of its own, and see what it did."""

import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent

# One table from one cell.
SMALLEST = {
    "languages": ["en"],
    "tables": ["table4"],
    "clustering": ["none"],
    "collection": {"max_sentences": 2},
    "caps": {cap: {"expressions": 2} for cap in ("headline", "ablation", "comparison", "curve", "best")},
}


@dataclass
class Outcome:
    jobs: Counter
    passes: int
    output: str


class Workspace:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.environment = {**os.environ, "UNIDIOM_CACHE": str(folder / "cache"), **environment}

    def start(self, config, *arguments):
        (self.folder / "test.yaml").write_text(json.dumps(config))
        command = [
            BIN / "unidiom",
            "tables",
            "--configfile",
            "test.yaml",
            *map(str, arguments or ["--cores", 8]),
        ]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, process_group=0, **pipes)

    def _logs(self):
        return {(log, log.stat().st_mtime_ns) for log in self.folder.glob("results/**/*.log")}

    def run(self, config, *arguments, fails=False):
        before = self._logs()
        process = self.start(config, *arguments)
        output, _ = process.communicate()
        assert bool(process.returncode) == fails, output
        logs = [log for log, _ in self._logs() - before]
        passes = [int(count) for log in logs for count in re.findall(r"model passes: (\d+)", log.read_text())]
        return Outcome(Counter(re.findall(r"(?m)^ *(?:local)?rule (\w+):", output)), sum(passes), output)

    def tables(self):
        root = self.folder / "results/sample/tables"
        return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("[!.]*.*")}

    def rows(self, name, run="sample"):
        with (self.folder / "results" / run / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def figures(self, table, run="sample"):
        """The computed ones, by their row's names and their measure."""
        rows = (
            list(row.values()) for row in self.rows(f"tables/{table}", run) if row["source"] == "computed"
        )
        return {tuple(row[:-6]): row[-5] or row[-1] for row in rows}
