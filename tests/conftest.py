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
def semeval(mirror):
    """The mirror's file for each split of Task 2B."""
    files = {"train": "*/train_data.csv", "dev": "*/dev.csv", "eval": "*/eval.csv", "test": "*/test.csv"}
    return {split: next((mirror / "semeval2022/SubTaskB").glob(name)) for split, name in files.items()}


@pytest.fixture(scope="session")
def cli():
    """Run the installed command, as a user would."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("unidiom"), *map(str, arguments)]
        return subprocess.run(command, **{"capture_output": True, "encoding": "utf-8", **options})

    return run


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A BERT with random weights, for code paths that real weights are too slow or too absent for."""
    from transformers import AutoTokenizer, BertConfig, BertForMaskedLM, set_seed

    from unidiom.lm.hub import model_folder

    set_seed(0)
    folder = tmp_path_factory.mktemp("models") / "tiny-bert"
    config = BertConfig(hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32)
    BertForMaskedLM(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(model_folder("google-bert/bert-base-uncased")).save_pretrained(folder)
    return folder


def pytest_collection_modifyitems(items):
    """The longest files go first, so that the workers finish together."""
    items.sort(key=lambda item: "workflow" not in item.path.parts)
