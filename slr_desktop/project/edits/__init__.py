"""Functions from a project to a changed one, and the history that undoes them."""
