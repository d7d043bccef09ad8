"""The PANCAKES builder, sheet, action panels and printed pages."""
