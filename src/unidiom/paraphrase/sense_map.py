"""Draw an expression's contexts in two dimensions, coloured by sense."""

from typing import Any

from unidiom.paraphrase.records import Entry


def draw_senses(entry: Entry) -> Any:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.subplots()
    labels = {index: f"{sense.meaning(3)} ({sense.size})" for index, sense in enumerate(entry.senses)}
    for index, label in {**labels, -1: "outliers"}.items():
        if points := [(x, y) for x, y, sense in entry.points if sense == index]:
            style: dict[str, Any] = {"color": "0.65", "marker": "x"} if index < 0 else {"alpha": 0.8}
            axes.scatter([x for x, _ in points], [y for _, y in points], label=label, s=24, **style)
    axes.set_title(f"Senses of “{entry.form}” in {entry.sentences} sentences", parse_math=False)
    axes.set(xlabel="First principal component", ylabel="Second principal component", xticks=[], yticks=[])
    for text in axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.07), frameon=False).get_texts():
        text.set_parse_math(False)
    return figure
