"""The tables of the report. Each section is a function that yields its rows."""
