"""Changes that come from Improve and Compare: taking up a whole model, keeping one, and steering the search."""

from dataclasses import replace
from functools import reduce

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.edits.model_changes import choose_columns, set_method, suited_to_columns
from slr_desktop.project.guessing.guess import guess_columns
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project, Search
from slr_desktop.support.errors import require

MOST_KEPT = 20


def use_model(project: Project, model: Model) -> Project:
    """Its columns of numbers are categories or not, as it has them."""
    table = project.full_table
    others = [name for name in project.categorical if name not in model.columns]
    as_categories = [name for name, factor in model.factors.items() if factor.reads_categories]
    categorical = (*others, *(name for name in as_categories if table[name].kind is not Kind.TEXT))
    if set(categorical) != set(project.categorical):
        project = replace(project, categorical=categorical)
    return suited_to_columns(set_method(project, type(model.method)).with_model(model))


def search_start(project: Project) -> Model:
    """Until a suggested model is edited, the steps still lead from where they began, so that one can go back."""
    search = project.search
    return search.start if search.start and search.reached == project.model else project.model


def take_step(project: Project, model: Model) -> Project:
    search = replace(project.search, start=search_start(project), reached=model)
    return replace(use_model(project, model), search=search)


def set_barred(project: Project, name: str, is_barred: bool) -> Project:
    """A barred column leaves the model too. One that is not barred here is allowed, whatever it looks like."""
    barred = tuple(each for each in project.search.barred if each != name)
    allowed = tuple(each for each in project.search.allowed if each != name)
    if not is_barred:
        return replace(project, search=replace(project.search, barred=barred, allowed=(*allowed, name)))
    require(name != project.model.response.column, f"{name} is what is predicted, so it cannot be barred.")
    barred = (*barred, name)
    start, model = (_without_barred(project, each, barred) for each in (search_start(project), project.model))
    return replace(use_model(project, model), search=Search(barred, allowed, start, model))


def _without_barred(project: Project, model: Model, barred: tuple[str, ...]) -> Model:
    """If that leaves no predictor, another is guessed."""
    response, table = model.response.column, project.table
    if (model := reduce(Model.without, barred, model)).terms:
        return model
    others = [each for each in table.columns if each.name not in (*barred, response)]
    _, guessed = guess_columns(replace(table, columns=(*others, project.full_table[response])), response)
    require(bool(guessed), f"Without {barred[-1]}, no column is left to predict {response} from.")
    return choose_columns(project.with_model(model), response, guessed).model


def keep_model(project: Project) -> Project:
    if project.model in project.kept:
        return project
    require(len(project.kept) < MOST_KEPT, f"{MOST_KEPT} models can be kept. Forget one first.")
    return replace(project, kept=(*project.kept, project.model))


def forget_model(project: Project, model: Model) -> Project:
    return replace(project, kept=tuple(each for each in project.kept if each != model))
