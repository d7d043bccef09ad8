"""Reading as a Peril campaign would, with results short enough to write out in a test."""

from panfire.model.exchange.reading import read_files, read_paste
from panfire.model.systems import system_for


def pasted(text):
    return read_paste(text, system_for("peril"))


def opened(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return read_files([path], system_for("peril"))


def brief(findings):
    """Such as "Hats 1d3: 1 Cap | 2–3 Hood", with a line for each table."""
    return "\n".join(
        f"{table.name} {table.dice}: " + " | ".join(f"{row.faces} {row.text}" for row in table.rows)
        for table in findings.tables
    )
