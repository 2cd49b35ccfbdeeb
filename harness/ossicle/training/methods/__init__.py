"""Measures each of the five methods against its alternatives, for the table in docs/methods.md."""
