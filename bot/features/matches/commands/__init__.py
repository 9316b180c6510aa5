"""`/duel`, `/tournament`, their buttons and their clock."""
