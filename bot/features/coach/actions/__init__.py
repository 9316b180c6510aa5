"""What the coach reads and stores."""
