"""The job of a world whose agents take their turns one after the other."""

from collections.abc import Iterable, Sequence
from typing import Any

from antsim.engine.runtime import loops
from antsim.engine.runtime.jobs import Job, traced
from antsim.engine.runtime.turn_order import TurnOrder, kind_and_row
from antsim.engine.scheduling.scheduler import ScheduledTask
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.storage.layout import Variant
from antsim.engine.storage.world_state import WorldState
from antsim.support.authors import is_built_in


class TakeTurns(Job):
    """The turns of all kinds. They are rules, and they compile together or not at all."""

    def __init__(
        self, state: WorldState, acting: Sequence[tuple[AgentStore, Variant]], order: TurnOrder
    ) -> None:
        take_turn = None
        for store, variant in acting:
            number = store.layout.variants.index(variant)
            take_turn = loops.turn_taker(
                store.number, number, variant.ruled, variant.step, take_turn
            )
        store, variant = acting[0]
        super().__init__(state, store, variant.step, loops.ordered_loop(take_turn))
        self.acting, self.order = acting, order
        self.step = ScheduledTask(order, "count").step  # it goes through all kinds, not one
        self.is_users = not all(is_built_in(variant.step) for _, variant in acting)
        self.may_call_users = self.is_users

    def is_idle(self) -> bool:
        return not any(store.agent_array.count for store, _ in self.acting)

    def all_in_python(self, count: int) -> int:
        self.take_turns(range(count))
        return count

    def one_in_python(self, position: int) -> None:
        self.take_turns([position])

    def take_turns(self, positions: Iterable[int]) -> None:
        state, turns, tracer = self.state, self.order.turns, self.state.observer.tracer
        try:
            for self.row in positions:
                kind, row = kind_and_row(turns[self.row])
                agent = state.stores[kind].check_out(row)
                step: Any = state.stores[kind].variant_of(agent).step
                if step and agent._alive:
                    if tracer and agent.id == tracer.id:
                        self.is_only_traced = True
                        step = traced(step, tracer, state.numbers.tick)
                    step(agent)
                state.write_back()
        except Exception as error:
            self.blame(error, agent)
            raise
        finally:
            self.row = None
