"""From the start to a model that was found, in steps that each cut the error."""

from collections.abc import Callable
from dataclasses import replace

from slr_desktop.analysis.improve.forms import Forms
from slr_desktop.analysis.improve.step import Step
from slr_desktop.analysis.improve.step_words import changes_in_words, degree_of
from slr_desktop.model.search.problem import Recipe
from slr_desktop.project.model import Model
from slr_desktop.project.terms.numeric import Numeric

_A_STEP_OF_ITS_OWN = 0.995  # of the error


def stages(start: Model, found: Model, forms: Forms, recipe: Recipe) -> list[Model]:
    """The scale of the response, then the predictors that are there already, then what is added, then what goes."""
    crosses = [term for term in start.crosses if not found.cross_of(*term.columns[:2])]
    model = replace(found, terms=tuple(term for term in start.terms if term not in crosses))
    models = [model]
    for name, factor in start.factors.items():
        wanted = found.factors.get(name, factor)
        if isinstance(wanted, Numeric):
            wanted = replace(wanted, degree=min(wanted.degree, degree_of(factor)))
        model = model.with_factor(wanted)
        models.append(model)
    for block in recipe:
        longer = forms.with_block(model, block)
        if _length(longer) > _length(model):
            model = longer
            models.append(model)
    return [*models, found]


def steps(start: Step, models: list[Model], error_of: Callable[[Model], float], last_error: float) -> list[Step]:
    """A change that gains nothing by itself goes together with the next."""
    stops = [start]
    for model in dict.fromkeys(models[:-1]):
        if model.terms == start.model.terms and model.response == start.model.response:
            continue
        error = error_of(model)
        gains = error < stops[-1].error * _A_STEP_OF_ITS_OWN
        leaves_a_gain = last_error < error * _A_STEP_OF_ITS_OWN
        if gains and leaves_a_gain:
            stops.append(Step(changes_in_words(stops[-1].model, model), model, error))
    last = Step(changes_in_words(stops[-1].model, models[-1]), models[-1], last_error)
    return [*stops, last]


def _length(model: Model) -> int:
    return len(model.terms) + sum(factor.degree for factor in model.numerics)
