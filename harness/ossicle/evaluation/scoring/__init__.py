"""From labels and detections to rates. docs/evaluation.md states the rules."""
