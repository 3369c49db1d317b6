"""The dialog of import options."""
