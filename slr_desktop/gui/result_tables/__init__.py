"""Tables of results, fitted to the width that there is."""
