"""The recipes that lie one move from a recipe."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from slr_desktop.model.search.problem import Block, Form, Recipe, is_cross

_WIDEST_CROSS = 16  # columns


def degrees(recipe: Recipe) -> Counter[int]:
    """Of each form that is in use, in the order in which they entered."""
    return Counter(block[0] for block in recipe if not is_cross(block))


def additions(recipe: Recipe, forms: Sequence[Form]) -> list[Recipe]:
    """The blocks that each move would add."""
    used = degrees(recipe)
    return [*_new_predictors(used, forms), *_higher_powers(used, forms), *_crosses(recipe, used, forms)]


def _new_predictors(used: Counter[int], forms: Sequence[Form]) -> Iterator[Recipe]:
    taken = {forms[position].predictor for position in used}
    numbers = [position for position in used if forms[position].is_number]
    for position, form in enumerate(forms):
        if form.predictor in taken:
            continue
        if form.needs is None or form.needs in used:
            yield ((position,),)
        elif forms[form.needs].predictor not in taken:
            yield (form.needs,), (position,)
        if form.most_degree > 1:  # a symmetric hump has no slope to be found by
            yield (position,), (position, position)
        is_a_group = not form.is_number and form.is_plainest and form.needs is None
        if is_a_group and len(form.values) <= _WIDEST_CROSS:  # nor have lines that cross in the middle a gap
            yield from (((position,), tuple(sorted((number, position)))) for number in numbers)


def _higher_powers(used: Counter[int], forms: Sequence[Form]) -> Iterator[Recipe]:
    for position, degree in used.items():
        if degree < forms[position].most_degree:
            yield ((position,) * (degree + 1),)
        if degree + 1 < forms[position].most_degree:  # an S has no square to be found by
            yield (position,) * (degree + 1), (position,) * (degree + 2)


def _crosses(recipe: Recipe, used: Counter[int], forms: Sequence[Form]) -> Iterator[Recipe]:
    crossable = sorted(position for position in used if forms[position].needs is None)
    for pair in combinations(crossable, 2):
        width = len(forms[pair[0]].values) * len(forms[pair[1]].values)
        if width <= _WIDEST_CROSS and pair not in recipe:
            yield (pair,)


def revisions(recipe: Recipe, forms: Sequence[Form]) -> list[Recipe]:
    """Whole recipes, each with something dropped or a predictor in another form."""
    used = degrees(recipe)
    needed = {forms[position].needs for position in used}
    droppable = [block for block in recipe if is_cross(block) or _is_highest_power(block, used)]
    revised = [tuple(block for block in recipe if block != dropped) for dropped in droppable]
    for position, degree in used.items():
        if position in needed:
            continue
        revised.append(tuple(block for block in recipe if position not in block))
        own = forms[position]
        for other, form in enumerate(forms):
            if form.predictor == own.predictor and form.needs == own.needs and other != position:
                kept_degrees = range(1, min(degree, form.most_degree) + 1)
                revised += [_in_another_form(recipe, position, other, kept) for kept in kept_degrees]
    return revised


def _is_highest_power(block: Block, used: Counter[int]) -> bool:
    return len(block) > 1 and len(block) == used[block[0]]


def _in_another_form(recipe: Recipe, old: int, new: int, degree: int) -> Recipe:
    def changed(block: Block) -> Block:
        return tuple(sorted(new if position == old else position for position in block))

    return tuple(changed(block) if old in block else block for block in recipe if block.count(old) <= degree)
