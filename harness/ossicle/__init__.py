"""Typed keyword recognition for a small Cortex-M, and the harness that proves what it does."""
