"""From a project to an analysis, and what follows from one."""
