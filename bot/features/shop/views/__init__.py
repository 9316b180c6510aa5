"""The screens of the shop."""
