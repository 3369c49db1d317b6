"""What a table's columns seem to be for, and so what to pick and to offer."""
