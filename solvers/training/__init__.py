"""Training a player: drills, and help that tells no more than is asked."""
