"""Joins the student's ants of all labs into one text, which needs no other notebook."""

import inspect
import re

from antsim.classroom.grading.statements import Statement, statements_of
from antsim.classroom.studying import kernel
from antsim.engine.errors import hides_engine
from antsim.mine import forager, saved
from antsim.mine.parts import ANTS, FIRST_CLASS_LAB, latest_ant, report

EARLIER_ANT = re.compile(r"(\w+) *= *(?:\w+\.)*ant_from\(\s*(?:lab *= *)?[\"']?([\w-]+)[\"']?\s*\)")
OWN_IMPORT = re.compile(r"from antsim\.mine import|import antsim\.mine|from antsim import mine$")
AS_CLASS = "class {}(Ant):\n    def step(self):\n        {}(self)"
HEADING = "# bring_my_ant() has put your ant here. From now on, work on this copy."


@hides_engine
def bring_my_ant() -> None:
    """Replace this cell with the source of your latest ant as `MyAnt`, and all that it uses."""
    name, _, fallbacks = latest_ant(max(ANTS))
    report(fallbacks)
    if not name:
        return
    if shell := kernel.shell():
        shell.set_next_input(f"{HEADING}\n{ant_source()}", replace=True)
        print("Run this cell once more, to define `MyAnt`.")
    else:
        print(ant_source())


def ant_source() -> str:
    text = AntSource()
    text.add_ant(max(ANTS), "MyAnt")
    return "\n\n\n".join(["\n".join(text.imports), *text.definitions]) + "\n"


class AntSource:
    """Where two labs use one name, that of the earlier lab gets a number."""

    def __init__(self) -> None:
        self.imports = {"from antsim import Ant": None}
        self.definitions: list[str] = []
        self.taken = {"MyAnt", "Contender"}
        self.open_labs: list[str] = []  # whose ants are being added, the latest first

    def add_ant(self, lab: str, wanted: str) -> None:
        """As in `ant_from`, an ant can build only on those of earlier labs."""
        usable = [one for one in ANTS if one <= lab and all(one < at for at in self.open_labs)]
        working = [one for one in usable if not saved.answer_in(one, ANTS[one]).problem]
        self.open_labs.append(max(working, default="00"))
        name, ant, _ = latest_ant(self.open_labs[-1])
        statements = ant.statements or tuple(statements_of([inspect.getsource(forager)])[1:])
        if lab >= FIRST_CLASS_LAB and not isinstance(ant.value, type):
            function = self.free_name("my_ant")
            self.add(statements, name or "forager", function)
            self.definitions.append(AS_CLASS.format(wanted, function))
        else:
            self.add(statements, name or "forager", wanted)
        self.open_labs.pop()

    def add(self, statements: tuple[Statement, ...], name: str, wanted: str) -> None:
        own = [one for one in statements if not one.is_import or OWN_IMPORT.search(one.source)]
        bound = sorted({bound for one in own for bound in one.binds} - {name})
        names = {old: self.free_name(old) for old in bound} | {name: wanted}
        for one in statements:
            source = one.source.strip()
            if one not in own:
                self.imports[source] = None
            elif one.is_import:
                self.add_answers(source, names)
            elif match := EARLIER_ANT.match(source):
                self.add_ant(saved.lab_number(match[2]), names[match[1]])
            else:
                words = r"(?<![.\w])\w+"
                self.definitions.append(re.sub(words, lambda at: names.get(at[0], at[0]), source))

    def add_answers(self, an_import: str, names: dict[str, str]) -> None:
        for exercise, alias in re.findall(r"(\w+)(?: +as +(\w+))?", an_import):
            if lab := saved.lab_with(exercise):
                statements = saved.answer_in(lab, exercise).statements
                self.add(statements, exercise, names[alias or exercise])

    def free_name(self, name: str) -> str:
        free, number = name, 1
        while free in self.taken:
            number += 1
            free = f"{name}_{number}"
        self.taken.add(free)
        return free
