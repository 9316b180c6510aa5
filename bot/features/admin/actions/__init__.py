"""What an admin can change."""
