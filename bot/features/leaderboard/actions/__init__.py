"""Use cases of the boards and of past seasons."""
