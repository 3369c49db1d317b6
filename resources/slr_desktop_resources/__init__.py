"""Files that ship with SLR Desktop: examples, the icon and the report style."""
