"""Draws the figures of some topics, or of all."""

import importlib
import inspect
import io
import sys
from pathlib import Path

import matplotlib.style
from PIL import Image

from antsim.support.files import write_whole
from course.figures import style

FOLDER = Path(__file__).parent
TOPICS = sorted({path.stem for path in FOLDER.glob("[!_]*.py")} - {"style"})
COLOURS = 96  # a palette makes a file about a quarter as large


def figures_of(topic):
    module = importlib.import_module(f"course.figures.{topic}")
    return {
        name: function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


def png_of(function):
    with matplotlib.style.context(["default", style.SETTINGS]):
        picture = function()
        if not isinstance(picture, Image.Image):
            picture.savefig(drawn := io.BytesIO(), format="png")
            picture = Image.open(drawn)
    small = picture.convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    small.save(file := io.BytesIO(), "png", optimize=True)
    return file.getvalue()


def main(topics):
    if unknown := set(topics) - set(TOPICS):
        raise SystemExit(f"There is no topic {min(unknown)}. Try: {', '.join(TOPICS)}.")
    for topic in topics or TOPICS:
        files = {f"{name}.png": png_of(one) for name, one in figures_of(topic).items()}
        for name, content in files.items():
            write_whole(FOLDER / topic / name, content)
            print(f"figures/{topic}/{name}: {len(content) / 1000:.0f} kB")
        for path in (FOLDER / topic).glob("*.png"):
            if path.name not in files:
                path.unlink()


if __name__ == "__main__":
    main(sys.argv[1:])
