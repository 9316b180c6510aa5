"""The daily challenge: its questions, and the pages of its result."""
