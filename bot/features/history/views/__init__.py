"""The list of past rounds, and a round's replay."""
