"""Make a model smaller: shared layers, SVD, pruning and quantisation-aware training.

`plan` says what to do and `pipeline.compress` does it. docs/compression.md is the manual.
"""
