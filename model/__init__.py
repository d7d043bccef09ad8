"""Rules and storage, with no Qt."""
