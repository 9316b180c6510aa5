"""Moving a server in and out: importing balances, undoing that, and exporting them."""
