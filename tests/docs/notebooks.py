"""Run the notebooks. `python -m tests.docs.notebooks` writes their outputs anew."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def executed(path):
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        # With no folders to search, the only kernel is the running Python's own.
        own = KernelSpecManager(kernel_dirs=[])
        kernels = AsyncKernelManager(kernel_spec_manager=own, transport="ipc", ip=f"{folder}/kernel")
        client = NotebookClient(notebook, km=kernels, record_timing=False, coalesce_streams=True, timeout=600)
        client.execute(cwd=folder, cleanup_kc=True)
    notebook.metadata.language_info = {"name": "python"}
    for output in outputs(notebook):
        if len(output.get("data", ())) > 1:
            del output.data["text/plain"]  # A verdict's is pages long, and no viewer shows it.
    return notebook


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


if __name__ == "__main__":
    for path in NOTEBOOKS:
        nbformat.write(executed(path), path)
