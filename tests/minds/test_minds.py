"""Knowledge, messages and staged tasks, in worlds that know nothing of them."""

import math
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Agent, Place, World
from antsim.minds import GIVE_UP, START_OVER, Fact, Mind, Task


class Stone(Agent):
    pass


class Room(World):
    size = 40
    kinds = (Mind, Stone)
    script = antsim.parameter(None)

    def behaviours(self):
        return {Mind: self.script}

    def setup(self):
        self.add(Mind, 3, x=[10, 12, 30], y=10)
        self.add(Stone, x=11, y=11)


def play(script, ticks):
    world = Room(seed=1, compiled=False, script=script)
    world.run(ticks)
    return world


def first(world):
    return world.agents(Mind)[0]


def test_a_thing_is_known_once_and_later_news_replaces_earlier():
    news = []

    def look(agent):
        if agent.id == 0:
            news.append(agent.learn(agent.nearest(Stone)))
            agent.learn(Fact(agent.nearest(Stone), Place(0, 0), -5))

    [fact] = first(play(look, 3)).facts
    assert news == [True, False, False]
    assert (fact.place, fact.tick) == ((11, 11), 2)


def test_a_useless_fact_is_no_news_until_it_is_forgotten():
    news = []

    def look(agent):
        if agent.id == 0:
            agent.forget(older_than=2)
            news.append(agent.learn("smell"))
            agent.mark_useless("smell")

    agent = first(play(look, 4))
    assert news == [True, False, False, True]
    assert agent.facts == []
    assert agent.knowledge == ["smell at (10, 10), tick 3, useless"]


def test_messages_arrive_in_the_next_tick_in_order_whoever_moves_first():
    heard = []

    def chat(agent):
        other = agent.nearest(Mind)
        if other and agent.age == 0:
            agent.send(other, "one")
            agent.send(other, "two", agent.id)
        heard.extend((agent.age, agent.id, m.topic, m.content) for m in agent.receive())

    play(chat, 3)
    assert heard == [(1, 0, "one", None), (1, 0, "two", 1), (1, 1, "one", None), (1, 1, "two", 0)]


@pytest.mark.parametrize(("earshot", "last"), [(5, 3), (math.inf, 9)])
def test_a_message_carries_only_to_where_the_recipient_is_now(earshot, last, monkeypatch):
    monkeypatch.setattr(Mind, "earshot", earshot, raising=False)
    went = []

    class Caller(Mind):
        friend = None

        def step(self):
            self.heading = 0
            self.friend = self.friend or self.nearest(Mind)
            if self.id == 1:
                self.forward()
            elif self.id == 0 and self.send(self.friend, "come back"):
                went.append(self.age)

    play(Caller, 10)
    assert went == list(range(last + 1))


def recorder(name, lasts, log):
    def stage(agent, task):
        log.append(name)
        return log.count(name) % lasts == 0

    return stage


def test_a_better_task_interrupts_and_the_other_resumes_at_its_stage():
    log = []
    slow = Task("dig", (recorder("a", 1, log), recorder("b", 3, log)), "hole", profit=5)
    risky = Task("rob", (recorder("r", 1, log),), profit=50, danger=100)
    urgent = Task("eat", (recorder("e", 2, log),), profit=9)

    def think(agent):
        if agent.id == 0:
            agent.learn("hole")
            for task in {0: [risky, slow], 1: [slow], 2: [urgent]}.get(agent.age, []):
                agent.plan(task)
            agent.work()

    agent = first(play(think, 9))
    assert "".join(log) == "abeebbr"
    assert agent.recall("hole").useless
    assert not agent.busy


def test_a_stage_can_start_over_or_give_up():
    log, outcomes = [], [START_OVER, GIVE_UP]
    task = Task("try", (recorder("a", 1, log), lambda *_: outcomes.pop(0), recorder("c", 1, log)))

    def think(agent):
        if agent.id == 0:
            if agent.age == 0:
                agent.plan(task)
            agent.work()

    assert first(play(think, 8)).tasks == ()
    assert log == ["a", "a"]


def gossip(failures):
    def step(agent):
        for message in agent.receive():
            agent.learn(message.content)
            agent.plan(Task("ponder", (ponder, ponder), message.content, agent.random()))
        agent.work()
        for other in agent.nearby(Mind):
            agent.send(other, "news", (agent.id, agent.age))
        if (agent.age, agent.id) in failures:
            failures.remove((agent.age, agent.id))
            raise ZeroDivisionError

    return step


def ponder(agent, task):
    return agent.random() < 0.7


@settings(max_examples=15)
@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 2)), min_size=1))
def test_failed_ticks_lose_and_double_nothing(failures):
    world = Room(seed=1, compiled=False, script=gossip(set(failures)))
    for _ in failures:
        with pytest.raises(ZeroDivisionError):
            world.run(8)
    world.run(8 - world.tick)
    assert len(first(world).knowledge) == 7
    assert world.table(Mind).equals(play(gossip(set()), 8).table(Mind))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda agent: agent.send(None, "hello"), "nearest"),
        (lambda agent: agent.send(agent.nearest(Stone), "hello"), "must build on `Mind`"),
        (lambda agent: agent.nearest(Mind).learn(1), "cannot change another agent"),
        (lambda agent: agent.learn(None), "nothing to learn"),
        (lambda agent: agent.plan("dig"), "A task is needed"),
        (lambda agent: agent.plan(Task("dig", ponder)), "stages of `dig`"),
        (lambda agent: agent.plan(Task("dig", (ponder,), danger=-1)), "0 or more"),
    ],
)
def test_mistakes_are_explained(mistake, words):
    with pytest.raises((TypeError, ValueError, AttributeError), match=words):
        play(mistake, 1)


def test_the_scouts_in_the_manual_tell_each_other_of_food_and_fetch_it():
    page = (Path(__file__).parents[2] / "docs/modellers/minds.md").read_text(encoding="utf-8")
    names = {"__name__": __name__}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    world = names["world"]
    assert world.latest["delivered"] > 10
    assert any("food here" in line for ant in world.agents(antsim.Ant) for line in ant.messages)
