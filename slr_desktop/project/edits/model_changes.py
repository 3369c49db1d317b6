"""Changes to a project's model that depend on what its columns hold."""

from dataclasses import fields, replace
from enum import Enum

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.methods.method import Method
from slr_desktop.project.guessing.time_column import time_column
from slr_desktop.project.model import Model, Recency, following
from slr_desktop.project.project import Looks, Project
from slr_desktop.project.terms.category import Category
from slr_desktop.project.terms.factor import Factor, Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.project.terms.season import Period, Season, periods_of
from slr_desktop.support.errors import Refusal, require


class Lines(Enum):
    """What the model makes of the groups."""

    ONE = "one"
    PARALLEL = "parallel"
    EACH = "each"


def choose_columns(project: Project, response: str, predictors: tuple[str, ...]) -> Project:
    """Predictors that stay keep their logs, powers and crosses. One that replaces another takes over its shape."""
    model = project.model
    gone = [name for name in model.predictors if name not in predictors]
    added = [name for name in predictors if name not in model.factors]
    all_logged = bool(model.numerics) and all(factor.log for factor in model.numerics)
    if len(gone) == len(added) == 1:
        model = _with_successor(project, gone[0], added[0])
    else:
        for name in gone:
            model = model.without(name)
        model = model.with_terms([*model.terms, *(Term.of(_new_factor(project, name, all_logged)) for name in added)])
    if response != model.response.column or len(predictors) == 1:  # nothing is left of what a search chose
        model = replace(model, flattery=None)
    if response != model.response.column and model.uncertainty:  # they were those of the old response
        model = replace(model, weights=None)
    places = {name: place for place, name in enumerate(predictors)}
    model = model.with_terms(sorted(model.terms, key=lambda term: 0 if term.is_cross else places[term.columns[0]]))
    return suited_to_columns(project.with_model(replace(model, response=replace(model.response, column=response))))


def add_predictor(project: Project, name: str) -> Project:
    predictors = tuple(dict.fromkeys([*project.model.predictors, name]))
    return choose_columns(project, project.model.response.column, predictors)


def suited_to_columns(project: Project) -> Project:
    """Without what the columns no longer allow: a text has no square, and a number no season."""
    model = project.model
    for name, factor in model.factors.items():
        if factor.reads_categories != project.is_category(name):
            model = model.with_factor(_new_factor(project, name, logged=False))
        elif isinstance(factor, Numeric) and factor.log and not has_logarithm(project, name):
            model = model.with_factor(replace(factor, log=False))
    if model.season and not _can_have(project, model.season):
        model = model.with_season(None)
    if (weights := model.weights) and weights.exponent < 0 and not can_give_weights(project, weights.column):
        model = replace(model, weights=None)
    if model.recency and not isinstance(model.factors.get(model.recency.column), Numeric):
        model = replace(model, recency=None)
    project = project.with_model(model)
    colour_by = project.looks.colour_by
    if colour_by and (colour_by == model.response.column or not project.is_category(colour_by)):
        return replace(project, looks=Looks())
    return project


def has_logarithm(project: Project, name: str) -> bool:
    is_response = name == project.model.response.column
    return project.full_table[name].kind in (Kind.NUMBER, Kind.TIME) and (is_response or not project.is_category(name))


def can_give_weights(project: Project, name: str) -> bool:
    is_a_category_term = name in project.model.factors and project.is_category(name)
    return project.full_table[name].kind is Kind.NUMBER and not is_a_category_term


def is_logged(model: Model, name: str) -> bool:
    factor = model.response if name == model.response.column else model.factors.get(name)
    return isinstance(factor, Numeric) and factor.log


def set_log(project: Project, name: str, log: bool) -> Project:
    model = project.model
    if not has_logarithm(project, name):
        raise Refusal(f"{name} holds {_holding(project, name)}, and only numbers can have a logarithm.")
    if name == model.response.column:
        return project.with_model_options(response=replace(model.response, log=log))
    return project.with_model(model.with_factor(replace(_numeric(project, name), log=log)))


def flip_log(project: Project, name: str) -> Project:
    return set_log(project, name, not is_logged(project.model, name))


def set_degree(project: Project, name: str, degree: int) -> Project:
    return project.with_model(project.model.with_factor(replace(_numeric(project, name), degree=degree)))


def set_categorical(project: Project, name: str, is_category: bool) -> Project:
    others = tuple(each for each in project.categorical if each != name)
    needs_the_mark = is_category and project.full_table[name].kind is not Kind.TEXT
    categorical = (*others, name) if needs_the_mark else others
    if set(categorical) == set(project.categorical):
        return project
    return suited_to_columns(replace(project, categorical=categorical))


def set_baseline(project: Project, name: str, level: str) -> Project:
    require(project.is_category(name), f"{name} holds {_holding(project, name)}, and only categories have a baseline.")
    return project.with_model(project.model.with_factor(Category(name, level)))


def season_column(project: Project) -> str | None:
    """The predictor that a season is taken from."""
    if season := project.model.season:
        return season.column
    for kind in (Kind.DATE, Kind.TIME):
        for factor in project.model.numerics:
            if project.full_table[factor.column].kind is kind:
                return factor.column
    return None


def set_season(project: Project, period: Period | None) -> Project:
    if period is None:
        return project.with_model(project.model.with_season(None))
    name = season_column(project)
    if name is None or period not in periods_of(project.full_table[name].kind):
        raise Refusal(f"A season by {period} is taken from a date, and no predictor is one.")
    return project.with_model(project.model.with_season(Season(name, period)))


def recency_column(project: Project) -> str | None:
    """The predictor by which rows count as recent."""
    return project.model.recency.column if project.model.recency else time_column(project)


def set_half_life(project: Project, half_life: float | None) -> Project:
    if half_life is None:
        return project.with_model_options(recency=None)
    if (name := recency_column(project)) is None:
        raise Refusal("A half-life needs time as a predictor: dates, years or period numbers.")
    return project.with_model_options(recency=Recency(name, half_life))


def set_method(project: Project, kind: type[Method]) -> Project:
    """Its options are as they last were, but for those that it shares with the method in use."""
    old = project.model.method
    if type(old) is kind:
        return project
    method = next((each for each in project.other_methods if type(each) is kind), None) or kind()
    shared = {each.name for each in fields(old)} & {each.name for each in fields(method)}
    method = replace(method, **{name: getattr(old, name) for name in shared})
    others = tuple(each for each in project.other_methods if type(each) is not kind)
    return replace(project.with_model_options(method=method), other_methods=(*others, old))


def group_column(project: Project) -> str | None:
    """The category that colours the points: the chosen one, or else the first that stands beside a number."""
    model = project.model
    in_model = [name for name, factor in model.factors.items() if factor.reads_categories]
    return project.looks.colour_by or (in_model[0] if in_model and model.numerics else None)


def lines_of(project: Project) -> Lines:
    model, group = project.model, group_column(project)
    if group is None or group not in model.factors:
        return Lines.ONE
    has_own_slopes = any(model.cross_of(factor.column, group) for factor in model.numerics)
    return Lines.EACH if has_own_slopes else Lines.PARALLEL


def set_lines(project: Project, lines: Lines) -> Project:
    """A line each gives every group its own slope along the first number."""
    group = group_column(project)
    if group is None or lines is lines_of(project):
        return project
    project = replace(project, looks=Looks(group))
    if lines is Lines.ONE:
        return project.with_model(project.model.without(group))
    model = add_predictor(project, group).model
    for factor in model.numerics:
        model = model.without_term(model.cross_of(factor.column, group))
    if lines is Lines.EACH and model.numerics:
        model = model.with_cross(model.numerics[0].column, group)
    return project.with_model(model)


def set_groups(project: Project, name: str | None) -> Project:
    """The new groups get the lines that the old ones had, or parallel lines to begin with."""
    old, lines = group_column(project), lines_of(project)
    if name == old:
        return project
    if name not in project.model.factors:  # among categories that are all in the model, only the colours change
        project = set_lines(project, Lines.ONE)
    if name is None:
        return replace(project, looks=Looks())
    project = replace(set_categorical(project, name, True), looks=Looks(name))
    return project if name in project.model.factors else set_lines(project, lines if old else Lines.PARALLEL)


def _can_have(project: Project, season: Season) -> bool:
    kind = project.full_table[season.column].kind
    return season.period in periods_of(kind) and not project.is_category(season.column)


def _new_factor(project: Project, name: str, logged: bool) -> Factor:
    if project.is_category(name):
        return Category(name)
    return Numeric(name, log=logged and project.full_table[name].kind is Kind.NUMBER)


def _with_successor(project: Project, old: str, new: str) -> Model:
    model, before = project.model, project.model.factors[old]
    factor = _new_factor(project, new, is_logged(model, old))
    if isinstance(before, Numeric) and isinstance(factor, Numeric):
        factor = replace(factor, degree=before.degree)
    model = model.with_factor(factor, instead_of=old)
    if model.weights and model.weights.is_of_x:
        return replace(model, weights=following(model.weights, old, new))
    return model


def _numeric(project: Project, name: str) -> Numeric:
    factor = project.model.factors.get(name)
    if not isinstance(factor, Numeric):
        raise Refusal(f"{name} holds {_holding(project, name)}, which have no powers or logarithm.")
    return factor


def _holding(project: Project, name: str) -> str:
    return "categories" if project.is_category(name) else f"{project.full_table[name].kind}s"
