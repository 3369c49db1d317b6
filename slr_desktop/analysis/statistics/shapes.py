"""The named shapes of a fit, and how they compare on rows they have not seen."""

import math
from dataclasses import dataclass, replace

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.design.learn import learn_design
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.statistics.later_rows import backtest_of, mean_miss, own_backtest
from slr_desktop.analysis.statistics.series import series
from slr_desktop.analysis.statistics.unseen import mean_size, most_refitted_rows, unseen_misses
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.basis import Basis
from slr_desktop.model.least_squares import RedundantColumn
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.project.guessing.time_column import holds_calendar_years
from slr_desktop.project.project import Project
from slr_desktop.project.terms.factor import Factor, Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.errors import Refusal

_MOST_COMPARED_ROWS = 100_000
_HANDICAP_PER_POWER = 1.15
_AS_GOOD = 1.02
_ROUNDING = 1e-11


@dataclass(frozen=True)
class Shape:
    name: str
    formula: str
    degree: int = 1
    log_x: bool = False
    log_y: bool = False

    def applied_to(self, project: Project) -> Project:
        """To every predictor that is no category. Groups, crosses and seasons stay."""
        model, loggable = project.model, _loggable(project)

        def shaped(factor: Factor, term: Term) -> Factor:
            if not isinstance(factor, Numeric):
                return factor
            is_logged = self.log_x and factor.column in loggable
            return Numeric(factor.column, is_logged, 1 if term.is_cross else self.degree)

        terms = tuple(Term.of(*(shaped(factor, term) for factor in term.factors)) for term in model.terms)
        return project.with_model_options(response=replace(model.response, log=self.log_y), terms=terms)

    def suits(self, project: Project) -> bool:
        has_one_x = len(project.model.numerics) == 1
        return (self.degree == 1 or has_one_x) and (not self.log_x or bool(_loggable(project)))


LINE = Shape("Straight line", "a + b·x")
QUADRATIC = Shape("Quadratic", "a + b·x + c·x²", degree=2)
CUBIC = Shape("Cubic", "a + b·x + c·x² + d·x³", degree=3)
POLYNOMIAL = Shape("Polynomial", "a + b·x + c·x² + …", degree=4)
LOGARITHMIC = Shape("Logarithmic", "a + b·ln(x)", log_x=True)
EXPONENTIAL = Shape("Exponential", "a·exp(b·x)", log_y=True)
POWER = Shape("Power", "a·x^b", log_x=True, log_y=True)
SHAPES = (LINE, QUADRATIC, CUBIC, POLYNOMIAL, LOGARITHMIC, EXPONENTIAL, POWER)
COMPARED = tuple(shape for shape in SHAPES if shape is not POLYNOMIAL)


@dataclass(frozen=True)
class Trial:
    shape: Shape
    miss: float  # typical, on unseen rows. NaN where the shape cannot be fitted
    obstacle: str = ""
    is_a_forecast: bool = False

    @property
    def score(self) -> float:
        """Backtests overlap, so a power that runs away can still be lucky in all of them."""
        return self.miss * _HANDICAP_PER_POWER ** (self.shape.degree - 1) if self.is_a_forecast else self.miss


def shape_of(project: Project) -> Shape | None:
    """None for a mixture that has no name."""
    highest = max((factor.degree for factor in project.model.numerics), default=1)
    for shape in (each for each in SHAPES if each.suits(project)):
        at_this_degree = replace(shape, degree=max(highest, shape.degree)) if shape is POLYNOMIAL else shape
        if at_this_degree.applied_to(project) is project:
            return shape
    return None


@derived
def compare_shapes(analysis: Analysis) -> list[Trial]:
    """By the verdict's own measure, on the same rows for every shape, or for a series the same backtests."""
    rows = analysis.data.rows.some(RowSet.TRAIN, compared_rows(analysis))
    return [_trial(shape, analysis, rows) for shape in COMPARED if shape.suits(analysis.project)]


def compared_rows(analysis: Analysis) -> int:
    return min(analysis.fit.rows, most_refitted_rows(analysis, _MOST_COMPARED_ROWS))


def _trial(shape: Shape, analysis: Analysis, rows: RowValues) -> Trial:
    project, old = analysis.project, analysis.design
    shaped = shape.applied_to(project)
    try:
        design = learn_design(shaped.model, old.predictors, old.response, old.weight, rows)
    except Refusal:
        return Trial(shape, math.nan, "too many coefficients")
    for variable in (*design.predictors, design.response):
        if variable.logged and variable.low <= 0:
            return Trial(shape, math.nan, f"{variable.name} is not always above 0")
        if variable.logged and holds_calendar_years(project.full_table[variable.name]):
            return Trial(shape, math.nan, "a calendar year has no true zero")
    found, tested = series(analysis), own_backtest(analysis)
    if found and tested:
        miss = mean_miss(design, backtest_of(analysis, design, found, tested.schedule))
    else:
        miss = _left_out_miss(shaped, design, rows)
    if not math.isfinite(miss):
        return Trial(shape, math.nan, "too few different rows")
    if miss < _ROUNDING * (old.response.high - old.response.low):
        miss = 0  # so that exact fits tie, and the simplest wins
    return Trial(shape, miss, is_a_forecast=tested is not None)


def _left_out_miss(project: Project, design: Design, rows: RowValues) -> float:
    sample, method = design.sample(rows), project.model.method
    settled = LeastSquares() if isinstance(method, LeastSquares) else method  # descent, by where it is going
    try:
        fit = settled.fit(Basis.suited_to(sample, design.columns), sample).fit
    except (RedundantColumn, Refusal):
        return math.nan
    return mean_size(unseen_misses(project, fit, sample))


def best_shape(trials: list[Trial]) -> Trial | None:
    """The simplest of those within 2% of the lowest error."""
    usable = [trial for trial in trials if not trial.obstacle]
    lowest = min((trial.score for trial in usable), default=0)
    near_best = [trial for trial in usable if trial.score <= _AS_GOOD * lowest]
    return min(near_best, key=lambda trial: (trial.shape.degree, trial.shape is not LINE, trial.miss), default=None)


def _loggable(project: Project) -> set[str]:
    return {each.column for each in project.model.numerics if project.full_table[each.column].kind is Kind.NUMBER}
