"""The immutable table, and the parser for its cells and for typed values."""
