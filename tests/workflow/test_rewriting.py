"""The targets `rewrite_tables` and `judges`, on a tiny mirror in the public files' formats."""

import tarfile

from runs import Workspace

from unidiom.lm.judging.judge import Judge

# Each idiom with an idiomatic and a literal use. A hash keeps the last two for testing.
USES = {
    "kick the bucket": ("Old men _ every winter .", "Cows often _ of milk over ."),
    "break the ice": ("Jokes _ at parties .", "Ships _ in the harbour ."),
    "red tape": ("Firms hate _ and rules .", "Seal the box with _ ."),
    "cold feet": ("The groom has _ about it .", "Socks warm _ quickly ."),
    "black sheep": ("He is the _ of the family .", "A _ grazed in the field ."),
    "spill the beans": ("The spy will _ to the police .", "Cooks often _ on the kitchen floor ."),
    "hot potato": ("The tax is a _ for ministers .", "She buttered a _ from the oven ."),
}
FILES = {
    "pie/data_cleaned.csv": (
        "Idiom,Idiomatic_Sent,Literal_Sent,Idiomatic_Label\n"
        "spill the beans,The spy spilled the beans .,The spy revealed the secret .,O O B I I O\n"
    ),
    "semeval2022/SubTaskA/Data/train_zero_shot.csv": (
        "Language,MWE,Target,Label\n"
        "EN,gold mine,The app is a gold mine.,0\nEN,gold mine,He dug a gold mine.,1\n"
    ),
    "semeval2022/SubTaskA/Data/dev.csv": (
        "ID,Language,MWE,Target\n"
        "1,EN,hot water,His lies got him in hot water.\n2,EN,hot water,Boil the rice in hot water.\n"
    ),
    "semeval2022/SubTaskA/Data/dev_gold.csv": "ID,Label\n1,0\n2,1\n",
}


def magpie_rows():
    for idiom, sentences in USES.items():
        for sentence, label in zip(sentences, ("figurative", "literal"), strict=True):
            marks = ("1 " * len(idiom.split()) if word == "_" else "0 " for word in sentence.split())
            yield f"{sentence.replace('_', idiom)}\t{''.join(marks)}\t{idiom}\t{label}\n"


def test_a_judge_is_fitted_and_the_shipped_one_is_scored(tmp_path, tiny_bert):
    mirror = tmp_path / "mirror"
    for name, text in {**FILES, "magpie/inputs/0.tsv": "".join(magpie_rows())}.items():
        (mirror / name).parent.mkdir(parents=True, exist_ok=True)
        (mirror / name).write_text(text)
    with tarfile.open(mirror / "magpie/inputs.tar.xz", "w:xz") as archive:
        archive.add(mirror / "magpie/inputs", "magpie/inputs")
    config = {
        "data": "public",
        "mirror": "mirror",
        "tables": ["rewriting/judge", "rewriting/magpie", "rewriting/pie"],
        "rewriting": {
            "judges": {"en": {"model": str(tiny_bert), "layer": 2}},
            "encoder": "sentence-transformers/all-MiniLM-L6-v2",
        },
    }
    workspace = Workspace(tmp_path)
    workspace.run(config, "--cores", 1, "rewrite_tables", "judges")

    fitted = Judge.load(tmp_path / "results/sample/judges/en.json")
    assert (fitted.model, fitted.layer, fitted.scales.shape) == (str(tiny_bert), 2, (3, 2, 16))
    assert fitted.literal.any() and fitted.mentioned.any()
    judge, magpie, pie = (
        {names: float(figure) for names, figure in workspace.figures(table).items()}
        for table in config["tables"]
    )
    for part in (("MAGPIE", "test", "en"), ("SemEval 2A", "dev", "en")):
        assert judge[*part, "The judge", "Macro F1"] > 70
        assert judge[*part, "Always idiomatic (control)", "Macro F1"] == 33.33
    assert magpie["rewrite", "Idiomatic uses changed"] == 100 > magpie["rewrite", "Literal uses changed"]
    assert magpie["rewrite --threshold 0 (control: no judge)", "Literal uses changed"] == 100
    assert pie["1", "rewrite", "Similarity"] == 100
    assert pie["1", "rewrite", "SARI"] > pie["1", "Idiom deleted (control)", "SARI"]
