"""The rules of PANCAKES."""
