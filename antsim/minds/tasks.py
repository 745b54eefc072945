"""A scheduler: tasks in stages, of which the best is worked on while the others wait."""

import enum
from collections.abc import Callable
from typing import Any, NamedTuple

from antsim.minds.knowledge import Learner, label


class Transition(enum.Enum):
    GIVE_UP = enum.auto()  # the task ends here
    START_OVER = enum.auto()  # the task goes back to its first stage


GIVE_UP, START_OVER = Transition.GIVE_UP, Transition.START_OVER
Outcome = bool | Transition | None  # a stage gives False until it has ended, and then True
Stage = Callable[[Any, "Task"], Outcome]


class Task(NamedTuple):
    name: str
    stages: tuple[Stage, ...]  # functions of the agent and this task
    about: Any = None  # the thing whose fact turns useless when the task ends
    profit: float = 1
    danger: float = 0
    stage: int = 0  # how many stages have ended

    @property
    def rank(self) -> float:
        return self.profit / (1 + self.danger)

    def __str__(self) -> str:
        title = self.name if self.about is None else f"{self.name} {label(self.about)}"
        doing = getattr(self.stages[self.stage], "__name__", "").replace("_", " ")
        return f"{title}: {doing} ({self.stage + 1} of {len(self.stages)})"


class Planner(Learner):
    """An agent with a list of tasks, which has one task for each name and thing."""

    busy: bool = False  # whether it has a task
    _tasks: tuple[Task, ...] = ()

    @property
    def tasks(self) -> tuple[Task, ...]:
        """The most profitable and least dangerous first. Of two equal ones, the older."""
        return self._tasks

    @property
    def schedule(self) -> list[str]:
        """Its tasks, in words."""
        return [f"{task}, profit {task.profit:g}, danger {task.danger:g}" for task in self._tasks]

    def plan(self, task: Task) -> None:
        """Add a task that it does not have yet. One that this outranks waits at its stage."""
        if self._position(task) is None:
            check(task)
            self._tasks = tuple(sorted((*self._tasks, task), key=lambda task: -task.rank))
            self.busy = True

    def work(self, task: Task | None = None) -> bool:
        """Call the present stage of the first task, or of the one given. False if there is none."""
        if task is None:
            tasks = self._tasks
            task = tasks[0] if tasks else None
        else:
            position = self._position(task)
            task = None if position is None else self._tasks[position]
        if task is None:
            return False
        if outcome := task.stages[task.stage](self, task):
            self._go_on(task, outcome)
        return True

    def cancel(self, task: Task) -> None:
        """Drop a task, but keep its fact as it is."""
        self._put(task, ())

    def _go_on(self, task: Task, outcome: Outcome) -> None:
        stage = 0 if outcome is START_OVER else task.stage + 1
        if outcome is GIVE_UP or stage == len(task.stages):
            self.cancel(task)
            self.mark_useless(task.about)
        else:
            self._put(task, (task._replace(stage=stage),))

    def _put(self, old: Task, new: tuple[Task, ...]) -> None:
        position, tasks = self._position(old), self._tasks
        if position is not None:
            self._tasks = tasks[:position] + new + tasks[position + 1 :]
            self.busy = bool(self._tasks)

    def _position(self, task: Task) -> int | None:
        if not isinstance(task, Task):
            raise TypeError(
                f'A task is needed here, as in Task("fetch", (go, take)), not {task!r}.'
            )
        for position, planned in enumerate(self._tasks):
            if planned.name == task.name and planned.about == task.about:
                return position
        return None


def check(task: Task) -> None:
    stages = task.stages
    if not (isinstance(stages, tuple | list) and stages and all(map(callable, stages))):
        raise TypeError(
            f"The stages of `{task.name}` must be functions without brackets, "
            f"as in (go, take) or (go,), not {stages!r}."
        )
    if not (task.danger >= 0 and task.profit >= 0):
        raise ValueError(
            f"The profit and danger of `{task.name}` must be 0 or more, "
            f"not {task.profit} and {task.danger}."
        )
