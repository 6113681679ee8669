"""What every reader shares: bytes and text, the user's overrides, and the result."""
