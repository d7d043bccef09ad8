"""What every game shares: dice, tables, characters, fights and the log."""
