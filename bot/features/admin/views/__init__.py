"""The panel's pages and forms."""
