"""From a file or pasted text to a table."""
