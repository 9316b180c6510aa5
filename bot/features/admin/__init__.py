"""`/casino`: the admins' panel."""
