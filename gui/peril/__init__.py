"""The Peril builder, sheet, action panels and printed pages."""
