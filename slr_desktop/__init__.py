"""Point-and-click linear regression."""

__version__ = "1.0.0"
