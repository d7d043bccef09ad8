"""The theme and the controls that every page is made of."""
