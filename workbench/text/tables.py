"""The tables among the resources, which users may edit."""

from workbench.errors import file_error
from workbench.folders import resource


def table(name: str) -> list[list[str]]:
    """The rows of one such as "rules/units", without its header. A cell that holds only a hyphen is empty."""
    file = resource(f"{name}.tsv")
    header, *lines = file.read_text(encoding="utf-8-sig").splitlines()
    columns, rows = header.split("\t"), []
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        if len(cells := line.split("\t")) != len(columns):
            raise file_error(file, f"expected these columns, with tabs between: {', '.join(columns)}.", number)
        rows.append(["" if cell == "-" else cell for cell in cells])
    return rows
