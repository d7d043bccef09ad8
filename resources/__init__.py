"""Game data, fonts and icons."""
