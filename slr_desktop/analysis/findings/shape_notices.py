"""What must be said about stacked columns, and about columns that would be better stacked."""

from collections.abc import Iterator
from functools import partial

from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.data.table.reshaping.families import year_run
from slr_desktop.data.table.reshaping.stacking import stack_in_force
from slr_desktop.project.edits.reshaping import stack_columns, unstack
from slr_desktop.project.formulas.computed import source_columns
from slr_desktop.project.laboratory.replicates import replicates_of
from slr_desktop.project.project import Project
from slr_desktop.support.formatting import listing

_UNSTACK = Remedy("Unstack", unstack)


def about_shape(project: Project) -> Iterator[Finding]:
    table, response = project.table, project.model.response.column
    used = {each.name for each in source_columns([project.full_table[name] for name in project.model.columns])}
    if step := stack_in_force(table):
        columns = listing(step.columns, 4)
        if step.name not in used:
            text = (
                f"Since {columns} are stacked, each value of {response} counts {len(step.columns)} times, "
                "and the ranges are too narrow. Unstack them (--no-stack)."
            )
            yield Finding(Topic.STACKED, text, _UNSTACK)
        elif step.are_replicates:
            text = f"{columns} are taken as replicates, and stacked into {step.name}. That can be undone (--no-stack)."
            yield Finding(Topic.STACKED, text, _UNSTACK, is_warning=False)
        else:
            yield Finding(Topic.STACKED, f"{columns} are stacked into {step.name}.", _UNSTACK, is_warning=False)
    elif response in (years := year_run(table.names)):
        text = f"The columns {years[0]} to {years[-1]} are years. To follow a trend through them, stack them (--stack)."
        stack = Remedy("Stack the years", partial(stack_columns, names=years))
        yield Finding(Topic.STACKED, text, stack, is_warning=False)
    elif replicates := replicates_of(table, response):
        text = f"{listing(replicates, 4)} look like replicates. To fit them all, stack them (--y for each)."
        stack = Remedy("Stack them", partial(stack_columns, names=replicates, are_replicates=True))
        yield Finding(Topic.STACKED, text, stack, is_warning=False)
