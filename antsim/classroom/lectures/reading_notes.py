"""`antsim notes`: a lecture with its output as one page, without the speaker's notes."""

import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter

from antsim.classroom import Refusal
from antsim.classroom.jupyter import ENCRYPTION, OwnKernelOnly
from antsim.classroom.lectures.slides import read_lecture, role_of

TEMPLATE = Path(__file__).with_name("reading_notes.html.j2")
STILLS = (
    "__import__('importlib').import_module('antsim.classroom.lectures.stills').show_stills_at({})"
)
WIDGET = "application/vnd.jupyter.widget-view+json"


def reading_notes(path: Path) -> str:
    notebook = read_lecture(path)
    cells = [cell for cell in notebook.cells if role_of(cell) != "notes"]
    notebook.cells = [one for cell in cells for one in (*preparation_for(cell), cell)]
    try:
        run(notebook)
    except CellExecutionError as error:
        failed = next(cell for cell in cells if any("ename" in one for one in outputs_of(cell)))
        problem = f"{error.ename}: {error.evalue}"
        raise Refusal(f"{path.name}: this cell fails with {problem}\n\n{failed.source}") from None
    for cell in cells:
        outputs_of(cell)[:] = filter(is_for_readers, outputs_of(cell))
        for name, data in cell.pop("attachments", {}).items():  # nbconvert misses those in <img>
            address = f"data:image/png;base64,{data['image/png']}"
            cell.source = cell.source.replace(f"attachment:{name}", address)
    notebook.cells = cells
    exporter: Any = HTMLExporter(  # type: ignore[no-untyped-call]
        template_name="classic", raw_template=TEMPLATE.read_text("utf-8")
    )
    title = cells[0].source.splitlines()[0].lstrip("# ")
    return str(exporter.from_notebook_node(notebook, {"title": title})[0])


def is_for_readers(output: dict[str, Any]) -> bool:
    """Progress bars and warnings concern only this run."""
    data = output.get("data")
    return WIDGET not in data if data else output.get("name") == "stdout"


def outputs_of(cell: nbformat.NotebookNode) -> list[dict[str, Any]]:
    return cell.get("outputs", [])  # type: ignore[no-any-return]


def preparation_for(cell: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    if cell.cell_type != "code":
        return []
    return [nbformat.v4.new_code_cell(STILLS.format(cell.metadata.still_tick))]  # type: ignore[no-untyped-call]


def run(notebook: nbformat.NotebookNode) -> None:
    """In an empty folder, as on the slides."""
    manager = AsyncKernelManager(
        kernel_spec_manager=OwnKernelOnly(), transport_encryption=ENCRYPTION
    )
    with tempfile.TemporaryDirectory(prefix="antsim-notes-") as folder:
        client = NotebookClient(notebook, manager, store_widget_state=False)
        client.execute(cwd=folder, cleanup_kc=True)
