"""The panel's command and controls."""
