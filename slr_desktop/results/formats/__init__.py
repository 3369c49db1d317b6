"""Results for the terminal, a spreadsheet, a web page, a word processor and JSON."""
