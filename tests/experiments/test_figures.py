from unidiom.experiments.figures import draw_intervals
from unidiom.experiments.table import Cell, Table


def test_panels_stand_in_the_order_of_the_columns():
    cells = [
        Cell(("control",), "Parameters", 110),
        Cell(("control",), "P@5"),
        Cell(("control",), "STS", 20.0, (10.0, 30.0)),
        Cell(("method",), "P@5", 5.0, (2.0, 8.0)),
    ]
    figure = draw_intervals(Table("Scores", ("System",), cells))
    assert [axes.get_title() for axes in figure.axes] == ["P@5", "STS"]
