"""What sets one model apart from another, in plain words."""

from collections import defaultdict
from collections.abc import Iterator

from slr_desktop.project.model import Model
from slr_desktop.project.terms.factor import Factor, Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.formatting import listing

_BENDS = {1: "keep {} straight", 2: "let {} bend", 3: "let {} bend twice", 4: "let {} bend three times"}
Phrase = tuple[str, str]  # words with a place for a name, and the name


def changes_in_words(before: Model, after: Model) -> str:
    names = defaultdict(list)
    for words, name in (*_of_predictors(before, after), *_of_other_terms(before, after), *_of_settings(before, after)):
        names[words].append(name)
    text = "; ".join(words.format(listing(listed, 6)) for words, listed in names.items())
    return text[:1].upper() + text[1:]


def _of_predictors(before: Model, after: Model) -> Iterator[Phrase]:
    yield from _of_the_scale(before.response, after.response)
    for name, new in after.factors.items():
        old = before.factors.get(name)
        if old is None:
            yield "add {}", f"the log of {name}" if isinstance(new, Numeric) and new.log else name
        elif old.reads_categories != new.reads_categories:
            yield "treat {} as categories" if new.reads_categories else "treat {} as numbers", name
        elif isinstance(old, Numeric) and isinstance(new, Numeric):
            yield from _of_the_scale(old, new)
        if isinstance(new, Numeric) and new.degree != degree_of(old):
            yield _BENDS[new.degree], f"the line along {name}"
    yield from (("leave out {}", name) for name in before.factors if name not in after.factors)


def _of_the_scale(old: Numeric, new: Numeric) -> Iterator[Phrase]:
    if old.log != new.log:
        yield "take the log of {}" if new.log else "take no log of {}", new.column


def _of_other_terms(before: Model, after: Model) -> Iterator[Phrase]:
    for term in after.crosses:
        if not before.cross_of(*term.columns[:2]):
            yield _cross_in_words(term)
    for term in before.crosses:
        if set(term.columns) <= set(after.factors) and not after.cross_of(*term.columns[:2]):
            yield "leave out {}", " × ".join(term.columns)
    if after.season != before.season:
        yield ("add a level for each {}", after.season.period) if after.season else ("leave out {}", "the season")


def _cross_in_words(term: Term) -> Phrase:
    first, second = sorted(term.factors, key=lambda factor: factor.reads_categories)
    if second.reads_categories and not first.reads_categories:
        return "give {}", f"each {second.column} its own slope along {first.column}"
    return "let {}", f"the effect of {first.column} depend on {second.column}"


def _of_settings(before: Model, after: Model) -> Iterator[Phrase]:
    if after.intercept and not before.intercept:
        yield "let {} miss the origin", "the line"
    if before.recency and not after.recency:
        yield "weigh {} alike", "early and recent rows"
    if type(after.method) is not type(before.method):
        yield "fit by {}", "least squares"


def degree_of(factor: Factor | None) -> int:
    return factor.degree if isinstance(factor, Numeric) else 1
