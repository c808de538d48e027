import hashlib
import json
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from servers import serving

from unidiom import UnidiomError
from unidiom.experiments.config import load_config
from unidiom.experiments.data import fetch_data
from unidiom.experiments.suite import make_plan


class Truncating(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "1000")
        self.end_headers()
        self.wfile.write(b"too short")


def test_a_download_is_kept_only_if_it_is_whole(tmp_path):
    (tmp_path / "source").write_bytes(b"data")
    out = tmp_path / "out" / "file"
    with serving(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as url, serving(Truncating) as broken:
        fetch_data(out, f"{url}/source", hashlib.sha256(b"data").hexdigest())
        for address, checksum, message in [
            (f"{url}/source", "0" * 64, "does not match its checksum"),
            (f"{url}/absent", None, "cannot download .*404"),
            (broken, None, "cannot download"),
        ]:
            with pytest.raises(UnidiomError, match=message):
                fetch_data(out, address, checksum)
    assert [file.read_bytes() for file in out.parent.iterdir()] == [b"data"]


def test_the_benchmarks_checksums_are_those_of_the_real_files(mirror, tmp_path):
    with serving(partial(SimpleHTTPRequestHandler, directory=mirror)) as url:
        plan = make_plan(load_config({"extends": "semeval.yaml", "mirror": url}))
        downloads = {
            path: json.loads(job.arguments) for path, job in plan.jobs.items() if "/fetch_data/" in path
        }
        served = {path: job for path, job in downloads.items() if job["url"].startswith(f"{url}/s")}
        for path, job in served.items():
            assert job["sha256"]
            fetch_data(tmp_path / Path(path).name, **job)
    assert len(list(tmp_path.iterdir())) == 9
