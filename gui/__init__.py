"""Qt views and item models. No rule arithmetic and no SQL."""
