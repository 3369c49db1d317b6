"""Figures and reports, drawn for a page."""
