"""Turn audio and a device into one results value.

`labelled` and `unlabelled` lead the two kinds of run. `playing` makes a take of each clip,
`scoring` sets the takes against the labels, and `summary` gathers the figures.
"""

from ossicle.evaluation.conditions import Conditions
from ossicle.evaluation.labelled import evaluate_corpora
from ossicle.evaluation.playing.queue import Progress
from ossicle.evaluation.unlabelled import listen, recognise

__all__ = ["Conditions", "Progress", "evaluate_corpora", "listen", "recognise"]
