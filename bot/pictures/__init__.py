"""State becomes PNG. Nothing here knows Discord or any language."""
