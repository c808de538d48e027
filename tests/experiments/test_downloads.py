import hashlib
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from servers import serving

from unidiom import UnidiomError
from unidiom.experiments.data import DOWNLOADS, Data, fetch_data
from unidiom.experiments.layers import load_config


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
        data = Data(load_config({"extends": "semeval.yaml", "mirror": url}))
        for name in ("semeval", "stsb", "assin2", "catchphrase"):
            for file in data.files(name).values():
                source = data.sources[file.removeprefix(f"{DOWNLOADS}/")]
                assert source["sha256"]
                fetch_data(tmp_path / Path(file).name, **source)
    assert len(list(tmp_path.iterdir())) == 12


def test_parsemes_train_files_come_from_their_sources_but_are_not_asked_of_a_mirror():
    def splits(**values):
        return list(Data(load_config({"extends": "semeval.yaml", **values})).parseme("1.1", "ES"))

    assert splits() == ["train", "dev", "test"]
    assert splits(mirror="http://localhost") == ["dev", "test"]
