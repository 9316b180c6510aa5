"""The drills on screen."""
