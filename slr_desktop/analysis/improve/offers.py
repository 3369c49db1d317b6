"""Which suggestions are better than the model as it stands, which may be one of the search's own steps."""

from dataclasses import dataclass

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.improve.improve import improvement
from slr_desktop.analysis.improve.suggestion import Suggestion
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.project.edits.improving import search_start


@dataclass(frozen=True, eq=False)
class Offer:
    suggestion: Suggestion
    error_now: float  # on the suggestion's rows
    added: tuple[str, ...]  # columns
    rows_lost: int


def offers(analysis: Analysis) -> list[Offer]:
    found, model = improvement(analysis), analysis.model
    is_at_the_start = model == search_start(analysis.project)
    gappy_in_use = {name for each in found.suggestions for name in each.gappy if name in model.factors}
    made = []
    for each in found.suggestions:
        costs_rows = not gappy_in_use.issuperset(each.gappy)
        if each.model == model or not gappy_in_use.issubset(each.gappy):
            continue
        if is_at_the_start:
            error_now = each.error_before
        else:
            error_now = each.error_of(model) if costs_rows else typical_miss(analysis)
        if each.error < error_now:
            added = tuple(name for name in each.model.predictors if name not in model.factors)
            made.append(Offer(each, error_now, added, each.rows_lost if costs_rows else 0))
    return made
