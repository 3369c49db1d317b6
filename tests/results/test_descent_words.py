"""What is written about a run of gradient descent."""

from dataclasses import replace

import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.results.charts.descent_charts import path_animation
from slr_desktop.results.learn.playback import step_arithmetic
from slr_desktop.results.learn.rates import rates_table
from slr_desktop.results.wording.sentences import descent_outcome
from tests.support import mixed_frame, project_of


def descending(predictors="x", options=""):
    return project_of(mixed_frame(), predictors, "--method", "gradient-descent", "--epochs", "3", *options.split())


def test_runs_at_one_rate_are_told_apart():
    project = descending(options="--learning-rate 0.1")
    tried = [
        replace(project.model.method, **other) for other in ({"batch_size": 8}, {"learning_rate": 0.2, "start": (1, 2)})
    ]
    table = rates_table(analyse(replace(project, tried=tuple(tried))))
    assert [row[0] for row in table.rows] == ["0.1, batch 8", "0.2, other start", "0.1"]


def test_the_arithmetic_says_how_weights_are_scaled():
    analysis = analyse(descending(options="--weights w"))
    assert step_arithmetic(analysis, analysis.descent, 1)[-1].endswith("The weights w average 1.")


@pytest.mark.parametrize(
    ("predictors", "options", "axes"),
    [
        ("x", "", ("intercept (scaled)", "slope (scaled)")),
        ("xz", "", ("epoch", "share of the best value")),
        ("xz", "--batch-size 8", ("epoch", "coefficient (scaled)")),
    ],
)
def test_the_axes_of_the_path(predictors, options, axes):
    analysis = analyse(descending(predictors, options))
    chart = path_animation(analysis, analysis.descent).chart
    assert (chart.x_axis.title, chart.y_axis.title) == axes


@pytest.mark.parametrize(("options", "is_chosen"), [("", True), ("--learning-rate 0.1", False)])
def test_a_rate_is_said_to_be_chosen_unless_it_was_typed(options, is_chosen):
    assert ("(chosen for you)" in descent_outcome(analyse(descending(options=options)))) == is_chosen
