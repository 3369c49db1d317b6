"""What to show, as plain values: sentences, tables and charts. No Qt."""
