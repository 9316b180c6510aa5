"""What an admin is told about imports and exports."""
