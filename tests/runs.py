"""Run the real workflow in a folder of its own, and see what it did."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent

# One table from one model job.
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
        return {(log, log.stat().st_mtime_ns) for log in self.folder.glob("results/work/logs/*/*.log")}

    def run(self, config, *arguments, fails=False):
        before = self._logs()
        process = self.start(config, *arguments)
        output, _ = process.communicate()
        assert bool(process.returncode) == fails, output
        logs = [log for log, _ in self._logs() - before]
        passes = [int(count) for log in logs for count in re.findall(r"model passes: (\d+)", log.read_text())]
        return Outcome(Counter(log.parent.name for log in logs), sum(passes), output)

    def tables(self):
        root = self.folder / "results/sample/tables"
        return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("[!.]*.*")}
