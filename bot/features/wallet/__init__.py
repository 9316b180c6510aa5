"""`/balance`, `/daily` and `/give`."""
