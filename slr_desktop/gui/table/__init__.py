"""The data table, its commands, and what it shares with other tables."""
