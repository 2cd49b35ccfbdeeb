"""Fit a model to one voice, in a profile of a few thousand bytes.

`pipeline.adapt` makes a profile and checks it. docs/adaptation.md is the manual.
"""
