"""Library, tables, journal and rules reference."""
