"""The fit as a sum of coefficients times columns, ready to be written out in any spelling."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from slr_desktop.analysis.design.design import Design
from slr_desktop.data.table.column import Column
from slr_desktop.model.basis import INTERCEPT, Basis, Product
from slr_desktop.model.fit import Fit
from slr_desktop.project.formulas.computed import source_columns
from slr_desktop.project.formulas.spelling import Spelling
from slr_desktop.project.project import Project
from slr_desktop.project.terms.variable import Variable

_WORST_CANCELLATION = 1e4


@dataclass(frozen=True)
class WrittenSum:
    coefficients: dict[Product, float]
    centres: Mapping[int, float] = field(default_factory=dict)  # these inputs count from there, and not from zero

    @classmethod
    def about(cls, fit: Fit, centres: Mapping[int, float]) -> "WrittenSum":
        raw, basis = fit.raw, fit.basis
        if centres:
            shifted = replace(basis, centres=tuple(each - centres.get(at, 0) for at, each in enumerate(basis.centres)))
            raw = shifted.raw_coefficients([Fraction(each) for each in fit.coefficients])
        return cls(dict(zip(basis.columns, raw.tolist(), strict=True)), centres)

    def written(self, design: Design, spelling: Spelling, figure: Callable[[float], str]) -> str:
        pairs = list(self.coefficients.items())
        if len(pairs) == 2 and INTERCEPT in self.coefficients:  # a line reads y = mx + b
            pairs.reverse()
        text = ""
        for product, value in pairs:
            if text:
                text += f" {spelling.minus if value < 0 else '+'} "
            elif value < 0:
                text = spelling.minus
            text += figure(abs(value))
            if product != INTERCEPT:
                text += spelling.times + design.spell(product, spelling, self.centres)
        return text


def round_centres(basis: Basis) -> dict[int, float]:
    """Powers of a year cancel beyond what a float can hold, so such an input is written about a round centre."""
    degrees: dict[int, int] = {}
    for product in basis.columns:
        sources = [part.source for part in product if part.level is None]
        degrees |= {source: max(degrees.get(source, 0), len(sources)) for source in sources}
    centres = {}
    for source, degree in degrees.items():
        centre, scale = basis.centres[source], basis.scales[source]
        cancels = degree > 3 or (1 + abs(centre) / scale) ** degree > _WORST_CANCELLATION
        if centre and cancels:
            centres[source] = round(centre, -math.floor(math.log10(scale)))
    return centres


def written_columns(project: Project, variables: Iterable[Variable]) -> list[Column]:
    """What a formula or a script starts from. A computed number it works out itself, but a category it is given."""
    found: dict[str, Column] = {}
    for variable in variables:
        column = project.full_table[variable.name]
        given = [column] if variable.levels else source_columns([column])
        found |= {each.name: each for each in given}
    return list(found.values())
