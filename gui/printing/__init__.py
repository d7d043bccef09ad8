"""Page layout, preview and PDF."""
