"""Copies what worlds say in their docstrings into the manual: `python -m tests.helpers.stories`.

A page marks the place with the two lines `<!-- story: SCENARIO -->` and `<!-- end -->`.
"""

import re

from antsim.engine.world import SCENARIOS
from antsim.support.files import whole_file
from antsim.view.story.docstrings import story_of
from tests.helpers.docs import PAGES

PLACE = re.compile(r"^<!-- story: (\S+) -->\n.*?^<!-- end -->$", re.DOTALL | re.MULTILINE)


def as_markdown(name):
    story = story_of(SCENARIOS[name])
    items = {"Goal": filter(None, [story.goal]), "Notice": story.to_notice, "Try": story.to_try}
    lines = [f"- **{label}:** {text}" for label, texts in items.items() for text in texts]
    return "\n".join([f"<!-- story: {name} -->", story.sentence, "", *lines, "<!-- end -->"])


def with_stories(text):
    return PLACE.sub(lambda place: as_markdown(place[1]), text)


if __name__ == "__main__":
    for page in PAGES:
        text = page.read_text("utf-8")
        if with_stories(text) != text:
            with whole_file(page) as file:
                file.write(with_stories(text).encode())
            print(f"Wrote {page}")
