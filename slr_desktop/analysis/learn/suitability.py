"""Which models a lesson holds for, and the one change that makes a model suit it."""

from dataclasses import replace

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.remedy import Fixable, Remedy, using_method
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project
from slr_desktop.project.terms.factor import Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing


def has_one_number(model: Model) -> bool:
    """One predictor that is no category, in any shape."""
    return len(model.terms) == 1 and len(model.numerics) == 1


def unlike_a_straight_line(model: Model) -> list[str]:
    """What it has that the line of a first course has not."""
    in_the_way = {
        "several predictors": len(model.predictors) > 1,
        "a category for its predictor": len(model.predictors) == 1 and not model.numerics,
        "a season": model.season is not None,
        "a curve": any(each.degree > 1 for each in model.numerics),
        "a logarithm": model.response.log or any(each.log for each in model.numerics),
        "weights": bool(model.weights or model.recency),
        "no intercept": not model.intercept,
    }
    return [name for name, is_there in in_the_way.items() if is_there]


def require_straight_line(project: Project, lesson: str) -> None:
    if found := unlike_a_straight_line(model := project.model):
        name = _first_number(project, lesson).column
        line = replace(Model.line(model.response.column, name), method=model.method, level=model.level)
        raise Fixable(
            f"{lesson} is for one straight line, and this model has {listing(found)}.",
            Remedy(f"Fit a straight line on {name}", lambda each: each.with_model(line)),
        )


def require_one_number(project: Project, lesson: str) -> None:
    if has_one_number(model := project.model):
        return
    factor = _first_number(project, lesson)
    for other in set(model.predictors) - {factor.column}:
        model = model.without(other)
    alone = replace(model, terms=(Term.of(factor),), flattery=None)
    raise Fixable(
        f"{lesson} draws curves along one number, so it needs that as the only term.",
        Remedy(f"Fit on {factor.column} alone", lambda each: each.with_model(alone)),
    )


def require_descent(project: Project) -> None:
    if not isinstance(project.model.method, GradientDescent):
        raise Fixable(
            "Least squares finds the line in one go. Gradient descent walks there in steps that you can watch.",
            using_method(GradientDescent),
        )


def require_least_squares(analysis: Analysis, lesson: str) -> None:
    if not analysis.fitted.is_least_squares:
        raise Fixable(f"{lesson} is about the least-squares fit, and this is another.", using_method(LeastSquares))


def _first_number(project: Project, lesson: str) -> Numeric:
    response = project.model.response.column
    others = [name for name in project.full_table.names if name != response and not project.is_category(name)]
    if candidates := [*project.model.numerics, *map(Numeric, others)]:
        return candidates[0]
    raise Refusal(f"{lesson} needs a column of numbers or dates to predict {response} from, and this table has none.")
