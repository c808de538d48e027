import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNIDIOM_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def mirror():
    """A local copy of the public data sets."""
    folder = Path(os.environ.get("UNIDIOM_MIRROR", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no mirror of the public data; set UNIDIOM_MIRROR")
    return folder.resolve()


@pytest.fixture(scope="session")
def cli():
    """Run the installed command, as a user would."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("unidiom"), *map(str, arguments)]
        return subprocess.run(command, **{"capture_output": True, "encoding": "utf-8", **options})

    return run
