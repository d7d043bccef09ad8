"""The open campaign: queries, changes and undo."""
