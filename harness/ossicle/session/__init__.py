"""Work by hand at a running device. See docs/session.md."""
