"""One folder for each feature. docs/architecture.md lists them."""
