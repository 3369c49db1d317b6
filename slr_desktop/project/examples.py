"""The examples that ship with the product, each with the settings that show its point."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib import resources

from slr_desktop.data.reading.sources import read_file
from slr_desktop.data.table.table import Table
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.edits.reshaping import opened_project
from slr_desktop.project.model import Model, Uncertainty, Weights
from slr_desktop.project.project import Project, TypedCases
from slr_desktop.project.rows import Rows, Split
from slr_desktop.project.terms.category import Category
from slr_desktop.project.terms.season import Period, Season

SYNTHETIC = "synthetic"


@dataclass(frozen=True)
class Example:
    title: str
    shows: str
    file: str
    model: Model
    inputs: Mapping[str, str] = field(default_factory=dict)
    test_file: str = ""
    solve_for: str = ""
    test_percent: float = 0
    periods_ahead: int = 0
    unknowns: str = ""
    credit: str = SYNTHETIC

    def load(self) -> Project:
        table = opened_project(_read(self.file, f"{self.title} ({self.credit})")).table
        test_table = _read(self.test_file, self.test_file) if self.test_file else None
        rows = Rows(split=Split(self.test_percent))
        cases = TypedCases(self.inputs, self.solve_for, periods_ahead=self.periods_ahead, unknowns=self.unknowns)
        return Project(table, self.model, rows, test_table, cases)


def _read(file: str, name: str) -> Table:
    with resources.as_file(resources.files("slr_desktop_resources") / "examples" / file) as path:
        table = read_file(path)
    return replace(table, origin=replace(table.origin, name=name, path=None, modified_ns=0))


_WATER_SAMPLES = """\
River  0.412  0.418  0.409
Tap  0.151  0.147
Field drain  0.583  0.590  x10
Rain  0.011  0.008
Outfall  0.951  0.944
"""
TOPICS = {
    "Start here": (
        Example(
            "Bike price by year",
            "type a year, read a price",
            "bikes.csv",
            Model.line("price", "year"),
            {"year": "2010"},
            test_percent=20,
        ),
        Example(
            "Salary by experience",
            "the usual tutorial, with a test split",
            "salaries.csv",
            Model.line("salary", "experience"),
            {"experience": "5"},
            test_percent=20,
        ),
        Example(
            "Chapatis by guests",
            "seven dinners, few enough to work by hand",
            "chapatis.csv",
            Model.line("chapatis", "guests"),
            {"guests": "5"},
        ),
        Example("A parabola", "a curve that a line fits badly", "parabola.csv", Model.line("y", "x")),
        Example(
            "Food budgets",
            "real households whose spending fans out",
            "engel.csv",
            Model.line("food", "income"),
            {"income": "1000"},
            credit="Engel 1857, public domain",
        ),
    ),
    "Go further": (
        Example(
            "Advertising",
            "which of three media matters most",
            "advertising.csv",
            Model.line("sales", "TV", "radio", "newspaper"),
        ),
        Example(
            "Wheat by variety",
            "groups, with a line for each",
            "wheat.csv",
            Model.line("yield", "fertiliser").with_factor(Category("variety")).with_cross("fertiliser", "variety"),
            {"fertiliser": "100"},
        ),
        Example(
            "Ice cream sales",
            "a seasonal series and its forecast",
            "ice_cream.csv",
            Model.line("sales", "date").with_season(Season("date", Period.MONTH)),
            {"date": "2026-07-01"},
            periods_ahead=12,
        ),
        Example(
            "House prices", "a poor line that Improve mends", "houses.csv", Model.line("price", "area"), {"area": "120"}
        ),
        Example(
            "Train and test files",
            "gradient descent, tested on a second file",
            "pair_train.csv",
            replace(Model.line("y", "x"), method=GradientDescent()),
            {"x": "50"},
            "pair_test.csv",
        ),
    ),
    "In the laboratory": (
        Example(
            "Calibration",
            "read a concentration off an absorbance",
            "calibration.csv",
            Model.line("absorbance", "concentration"),
            solve_for="0.45",
        ),
        Example(
            "Nitrate in water",
            "replicates, unknowns, a range to narrow",
            "nitrate.csv",
            Model.line("Abs", "Nitrate (mg/L)"),
            unknowns=_WATER_SAMPLES,
        ),
        Example(
            "A loaded spring",
            "error bars and χ²",
            "spring.csv",
            replace(
                Model.line("stretch (mm)", "load (g)"), weights=Weights.of_column("sigma (mm)", Uncertainty.STANDARD)
            ),
            {"load (g)": "325"},
        ),
    ),
}
EXAMPLES = tuple(example for examples in TOPICS.values() for example in examples)
