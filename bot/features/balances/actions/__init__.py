"""The use cases of importing and exporting balances."""
