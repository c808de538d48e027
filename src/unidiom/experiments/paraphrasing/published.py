"""The figures that Wada et al. (2023) publish. None stands where the paper, as extracted, has no figure."""

Figures = tuple[float | None, ...]

MODELS = (
    "The published figures come from BERT-base (EN), BERTimbau-base (PT) and Bertinho-base (GL), "
    "with 300 web paragraphs an expression."
)
ENCODERS = "Their STS encoders are those models, fine-tuned on STS Benchmark or ASSIN 2."

# All, MWE, General.
TABLE_1: dict[str, Figures] = {
    "top-1": (65.31, 42.65, 86.91),
    "ave3": (66.13, 42.68, 86.91),
    "Task baseline": (48.10, 22.63, 83.11),
    "Phelps (2022)": (64.02, 40.30, 86.41),
    "Task baseline, supervised": (59.51, 39.90, 59.61),
    "Phelps (2022), supervised": (65.04, 41.24, 81.88),
    "Liu et al. (2022), supervised": (66.48, 42.77, 66.37),
}
TABLE_2: dict[str, dict[str, Figures]] = {
    "en": {
        "ave3": (76.31, 50.43, 88.74),
        "Phelps (2022)": (None, 44.22, 87.09),
        "Phelps (2022), supervised": (None, 48.61, 83.44),
    },
    "pt": {
        "ave3": (73.97, 45.30, 80.54),
        "Phelps (2022)": (None, 48.06, 80.10),
        "Phelps (2022), supervised": (None, 46.43, 79.08),
    },
    "gl": {
        "ave3": (None, 34.74, None),
        "Phelps (2022)": (None, 29.24, None),
        "Phelps (2022), supervised": (None, 28.59, None),
    },
}

# Millions of parameters, P@1, P@5, P@10 and STS, by model and reranking.
TABLE_3: dict[tuple[str, str], Figures] = {
    ("GPT-3", "few-shot"): (175_000, 13.2, None, None, 74.2),
    ("bert-base-uncased", "attention"): (110, 8.2, 18.4, 24.3, 76.3),
    ("bert-large-uncased-whole-word-masking", "attention"): (340, 8.1, 19.4, 27.6, 76.1),
    ("spanbert-large-cased", "span"): (340, 8.5, 22.0, 28.9, 76.2),
    ("albert-large-v2", "attention"): (17, 6.6, 13.5, 21.3, 75.4),
    ("t5-v1_1-base", "none"): (220, 10.8, 22.0, 25.8, 73.6),
    ("t5-v1_1-base", "span"): (220, 10.1, 22.6, 27.1, 76.9),
    ("t5-v1_1-large", "none"): (770, 8.0, 22.5, 28.0, 74.4),
    ("t5-v1_1-large", "span"): (770, 7.2, 25.6, 33.3, 76.0),
}

# P@1, P@5, P@10, by language.
TABLE_4: dict[str, dict[str, Figures]] = {
    "none": {"en": (6.5, 15.8, 24.4), "pt": (9.7, 15.9, 21.1)},
    "kmeans-2": {"en": (7.7, 16.5, 23.2), "pt": (9.8, 16.4, 18.5)},
    "kmeans-3": {"en": (7.2, 16.0, 22.5), "pt": (9.9, 15.9, 18.4)},
    "kmeans-4": {"en": (6.2, 13.8, 21.0), "pt": (10.1, 15.2, 16.5)},
    "xmeans": {"en": (7.8, 16.4, 24.3), "pt": (9.5, 16.9, 19.0)},
    "dbscan": {"en": (8.2, 18.4, 24.3), "pt": (10.6, 18.3, 20.9)},
}
# The base model is 0, and the large one 1.
TABLE_6: dict[tuple[int, str], dict[str, Figures]] = {
    (0, "none"): {"en": (9.6, 16.8, 21.2), "pt": (7.6, 13.5, 19.2)},
    (0, "random"): {"en": (6.9, 17.1, 25.2), "pt": (10.8, 17.6, 20.0)},
    (0, "attention"): TABLE_4["dbscan"],
    (1, "none"): {"en": (11.6, 21.3, 26.3), "pt": (10.1, 17.7, 25.9)},
    (1, "random"): {"en": (6.9, 21.8, 29.3), "pt": (11.0, 21.1, 23.6)},
    (1, "attention"): {"en": (8.1, 19.4, 27.6), "pt": (11.3, 21.6, 23.8)},
}

TABLE_7_COLUMNS = ("ALL All", "ALL MWE", "EN All", "EN MWE", "PT All", "PT MWE", "GL MWE")
TABLE_7: dict[tuple[str, str], Figures] = {
    ("dev", "none"): (80.61, 39.41, 86.26, 49.99, 78.07, 37.83),
    ("dev", "random"): (80.14, 37.65, 86.08, 48.97, 77.18, 34.80),
    ("dev", "attention"): (81.24, 41.75, 86.70, 51.86, 78.31, 38.28),
    ("test", "none"): (65.39, 41.48, 75.61, 49.21, 73.76, 44.30, 33.98),
    ("test", "random"): (65.41, 41.42, 75.93, 49.49, 73.93, 45.44, 32.19),
    ("test", "attention"): (66.13, 42.68, 76.31, 50.43, 73.97, 45.30, 34.74),
}

# The top three without reranking, and with it.
TABLE_8 = {
    "zebra crossing": (
        "bridge, pedestrian bridge, road",
        "pedestrian crossing, pedestrian bridge, road crossing",
    ),
    "melting pot": ("new world, unique mix, diverse mix", "mixture, unique mix, collection"),
    "think tank": (
        "research organization, organization, research group",
        "research organization, research organisation, research group",
    ),
    "busy bee": ("busy person, good person, regular customer", "busy person, busy woman, busy man"),
}

# Expression types, and rows that hold one.
TABLE_10 = {
    "train": {"en": (214, 4725), "pt": (108, 1847), "gl": (0, 0)},
    "dev": {"en": (30, 521), "pt": (20, 454), "gl": (0, 0)},
    "test": {"en": (50, 1419), "pt": (50, 1124), "gl": (50, 1367)},
}
