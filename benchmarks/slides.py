"""Give lectures in Chromium at 1280x720, and report each slide that overflows or shows an error.

python -m benchmarks.slides [03 04b ...] [--out FOLDER]
"""

import argparse
import tempfile
from pathlib import Path

from tests.helpers.course import COURSE
from tests.helpers.driver import chromium
from tests.helpers.server import slides_server
from tests.helpers.slides import open_slides


def problems_of(browser, lecture: Path, out: Path) -> list[str]:
    with (
        tempfile.TemporaryDirectory() as home,
        slides_server(Path(home), lecture) as server,
        open_slides(browser, server) as slides,
    ):
        try:
            slides.give_all()
        finally:
            if slides.screenshots:
                slides.contact_sheet().save(out / f"{lecture.stem}.png")
        print(f"{lecture.stem}: {slides.count} slides", *slides.problems, sep="\n  ", flush=True)
        return slides.problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", default=["*"], help="without any, all lectures")
    parser.add_argument("--out", type=Path, default=Path("build/slides"), help="for contact sheets")
    options = parser.parse_args()
    lectures = [sorted(COURSE.glob(f"lectures/{number}-*.py")) for number in options.numbers]
    if not all(lectures):
        parser.error("One of these numbers has no lecture.")
    options.out.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        problems = [problems_of(browser, one, options.out) for some in lectures for one in some]
    raise SystemExit(any(problems))


if __name__ == "__main__":
    main()
