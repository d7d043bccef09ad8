"""The turn order, the frame around an action, and the player view."""
