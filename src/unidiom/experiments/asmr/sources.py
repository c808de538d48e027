"""Where CATCHPHRASE and PARSEME come from."""

from pathlib import Path

from unidiom.errors import UnidiomError
from unidiom.experiments.data import Source, data_file, mirror_folder, on_github
from unidiom.experiments.plan import File, Plan

SPLITS = ("train", "dev", "test")

CATCHPHRASE = {
    split: Source(
        f"catchphrase/snowclone_reference_data_{split}",
        on_github(
            "JulienBez/ASMR",
            "9f4750ce8628af111adc49db0f4cbcec34846c18",
            f"data/snowclone_reference_data_{split}",
        ),
        sha256,
    )
    for split, sha256 in {
        "train": "ab0622abf990f8d718b74107c5a199cc3f83e10e5756e125fba1c30e325e9282",
        "val": "3ccdfd5fe8d349fa3d229bbd98f8de94d64fd39e839c343dae216a429e7a191a",
        "test": "8dbed0069971c5197b132c7f6642ce14e4e14470e200826088952184f03ac5a4",
    }.items()
}

# Copies of single files on GitHub. Where none of a train file is known, its language learns from dev.
_RELEASE_1_1 = ("rstodden/ATILF-LLF.v3", "768c453fb0d28c3e237c1b22522a319c1b157c1f", "sharedtask_11/{code}")
_FOLDERS = {
    "1.2/DE": ("Raghuraman-S123/MWE_Token_level_prediction", "ed9769d", "PARSEME/PARSEME1.2/data/1.2/DE"),
    "1.2/GA": ("shivaat/MTLB-STRUCT", "d7e3b56", "data/1.2/GA"),
}
_CHECKSUMS = {
    "1.1/EN": {
        "train": "b4c4b02d925932e0c35a572054dae4bf4bd4c0e17a394619c61934efd5a6d250",
        "test": "56ce4709b1b8cebadf20dcf7f2abdeedc36928737cb28c626b45eaf46782eaf2",
    },
    "1.1/ES": {
        "dev": "4c98851f319eb89a345c2ea4fc38f7bd19f3a486731086adf3dbd0a3a210d2f3",
        "test": "1a01cfb697235acebe1afc8f25bcfaf28ab074b687f0172e1fc2d868a42bd575",
    },
    "1.1/FA": {
        "train": "1529814c7455f69c59995147a2ef1d007039041bca7f3e00daa7f325449bfec9",
        "dev": "1fe17b58ec6fb14eeae6cb35db0e20f07c3b80a43eff9ca49d62e6853daf06c2",
        "test": "c2f3ffb20d8290dcaf6856f29f5f14e6831d4aaec14f379d91a10710b167ba94",
    },
    "1.1/HR": {
        "train": "255a0924d28ba87402170b01bd7d8f98c07ed343f12d2a143b033042c866caf3",
        "dev": "077c9b1593c6d04f3176736af8e9139cd6262589114671022f40d8dffd31b552",
        "test": "534e850965610305ab28b7004badbbe0f034e7546d6205b6e38f32c743bc3dce",
    },
    "1.1/TR": {
        "dev": "4d61316e3a002362307bc57d66b1ee8c8d60f998941610e5a7fc62f4f1fe9005",
        "test": "5fef698accf6e8d82c7cb3e21452f174d0253c188824519f2a476e376fb81bb1",
    },
    "1.2/DE": {
        "dev": "1f7703977e4c007d007ecf6152c7489c80865790277e146faf74cb33986b9f6b",
        "test": "c891a47e5692859ebd7d27c5de04c03d0770616ee71df9e9b45d5a5db5a14db9",
    },
    "1.2/GA": {
        "train": "62f4970513909a92c7d3bbcf5cbdc2a408606110f3a25da5dc44af60f0c23893",
        "dev": "44e77e294b69c40285d1cfc71447cc9740cd1daeb93a8716b1a06a1233ca6217",
        "test": "06d8f061e0162253022988b130f76c6802c98013d1f4cf2ff9dde7bfd92a683e",
    },
}


def parseme_files(plan: Plan, language: str) -> dict[str, File]:
    """The splits of a language, named as `1.3/EN`; none, if it is neither at hand nor can be fetched."""
    code, mirror = language.partition("/")[2], mirror_folder(plan.config)
    if plan.config.parseme and language not in _CHECKSUMS:
        return _files_in(Path(plan.config.parseme).expanduser() / code)
    if mirror and (mirror / "parseme" / language).is_dir():
        return _files_in(mirror / "parseme" / language)
    if mirror:
        return {}
    repository, commit, folder = _FOLDERS.get(language, _RELEASE_1_1)
    files = {}
    for split, sha256 in _CHECKSUMS.get(language, {}).items():
        url = on_github(repository, commit, f"{folder.format(code=code)}/{split}.cupt")
        files[split] = data_file(plan, Source(f"parseme/{language}/{split}.cupt", url, sha256))
    return files


def _files_in(folder: Path) -> dict[str, File]:
    if not folder.is_dir():
        raise UnidiomError(
            f"config: parseme: there is no folder {folder}; unpack that language there, "
            "or take it out of asmr.languages"
        )
    paths = ((split, folder / f"{split}.cupt{ending}") for split in SPLITS for ending in (".gz", ""))
    files = {split: File.small(path) for split, path in paths if path.is_file()}
    if "test" not in files or len(files) < 2:
        raise UnidiomError(f"{folder} must hold test.cupt, and train.cupt or dev.cupt")
    return files
