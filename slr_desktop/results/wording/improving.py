"""What Improve offers, in words."""

from dataclasses import dataclass
from functools import partial

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.improve.improve import Improvement, improvement
from slr_desktop.analysis.improve.offers import Offer, offers
from slr_desktop.analysis.improve.searcher import FEWEST_ROWS
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.project.edits.improving import search_start, set_barred, take_step
from slr_desktop.support.formatting import count, listing

AFTER_A_SEARCH = "A search chose these terms for fitting well, so their p-values and ranges are flattering."


@dataclass(frozen=True, eq=False)
class Proposal:
    text: str
    remedy: Remedy | None = None
    leads_with_its_button: bool = False


def proposals(analysis: Analysis) -> list[Proposal]:
    found, made = improvement(analysis), offers(analysis)
    said = [_proposal(analysis, offer, is_first=offer is made[0]) for offer in made]
    has_a_remedy = any(each.is_warning and each.remedy and each.remedy.change for each in findings(analysis))
    # A remedy may do what the search does not try, such as the robust line, or finishing a descent.
    if analysis.is_finished and not (said or has_a_remedy):
        is_improved = analysis.model != search_start(analysis.project)
        said.append(Proposal("This is the best equation that was found." if is_improved else nothing_better(found)))
    response = analysis.model.response.column
    for name in found.near_copies[:2]:
        allow = Remedy(f"Yes, try {name}", partial(set_barred, name=name, is_barred=False))
        said.append(Proposal(f"{name} all but gives {response} away. Will you know it before {response}?", allow))
    return said


def nothing_better(found: Improvement) -> str:
    if not found.has_enough_rows:
        return f"The search for a better equation needs {FEWEST_ROWS} fitted rows."
    return "No better equation was found."


def improvement_notes(found: Improvement) -> list[str]:
    """For the command line, where nobody can be asked."""
    notes = [] if found.suggestions else [nothing_better(found)]
    if found.near_copies:
        notes.append(f"Improve passed over {listing(found.near_copies)} as all but the answer. --allow lets one in.")
    return notes


def cost_in_rows(gappy: tuple[str, ...], rows_lost: int) -> str:
    return f"That leaves out the {count(rows_lost, 'row')} with no {listing(gappy, 3, joint='or')}"


def _proposal(analysis: Analysis, offer: Offer, *, is_first: bool) -> Proposal:
    suggestion, in_words = offer.suggestion, analysis.design.response.describe_miss
    source = f"With {listing(offer.added, 3)}" if offer.added else "From the same inputs"
    error, now = in_words(suggestion.error), in_words(offer.error_now)
    if error == now:
        error, now = (analysis.design.response.describe_size(each, 3) for each in (suggestion.error, offer.error_now))
    text = f"{source}: typically off by {error}, not {now}."
    if offer.rows_lost:
        text += f" {cost_in_rows(suggestion.gappy, offer.rows_lost)}."
    label = "Improve" if is_first else f"Add {count(len(offer.added), 'column')}"
    use = Remedy(f"{label}: off by {error}", partial(take_step, model=suggestion.model))
    return Proposal(text, use, leads_with_its_button=True)
