"""The campaign file. The only SQL."""
