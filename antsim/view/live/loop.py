"""The loop behind a live view: it takes events, runs ticks and sends frames."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Protocol

from antsim.engine.errors import explain
from antsim.engine.world import simulation_of
from antsim.support.locks import Busy
from antsim.view.live.screen import Screen
from antsim.view.playback.player import COMPILING, Player

FRAME_SECONDS = 1 / 30
LEAST_SLEEP_SECONDS = 0.001  # even a late frame leaves the kernel time to start a cell
DETAILS_INTERVAL_SECONDS = 0.2  # the panels and the status line need not keep up with the picture
STILL_AFTER_SECONDS = 0.25  # a picture that has not changed for this long is sent again, lossless
SLOW_TICK_SECONDS = 0.01
NOTICE_SECONDS = 5.0
IDLE_SECONDS = 15 * 60
BACKLOG_SECONDS = 0.5  # clicks that arrive this soon after a freeze were made during it
LOCK_TIMEOUT_SECONDS = 0.1


class FrameSource(Protocol):
    """What the loop needs from a view."""

    def before_frame(self) -> None:
        """Pass on the input that counts once in each frame."""

    def draw(self, is_still: bool, with_details: bool) -> None:
        """Draw the pictures on the screen. The details are the panel and the status line."""

    def show_play_state(self) -> None:
        """Show whether the worlds are playing, with any message and what they have printed."""


class FrameLoop:
    """Widget callbacks may come on any thread, so they only `post`. The loop does all the work."""

    def __init__(
        self,
        view: FrameSource,
        player: Player,
        screen: Screen,
        event_loop: asyncio.AbstractEventLoop,
        may_idle: bool,
    ) -> None:
        self.view, self.player, self.screen = view, player, screen
        self.closed = False
        self._event_loop, self._may_idle = event_loop, may_idle
        self._events: deque[tuple[object, Callable[[], object]]] = deque()
        self._woken, self._user_acted = asyncio.Event(), asyncio.Event()
        self._stale = True  # the browser's picture is out of date
        self._is_lossless = self._has_unsent_ticks = False
        self._showed_action = False  # the last picture showed an action
        self._touched_at = self._drawn_at = time.monotonic()
        self._details_at = self._backlog_until = -math.inf

    def post(self, action: Callable[..., object], *arguments: object, key: object = None) -> None:
        """Have the loop do something before its next frame. Safe from any thread.

        Of events with the same key that follow each other, only the last one counts.
        """
        self._events.append((key, partial(action, *arguments)))
        self._event_loop.call_soon_threadsafe(self._woken.set)

    def on(self, action: Callable[..., object], only_latest: bool = False) -> Callable[..., None]:
        """Make an action into a widget callback, which posts it as something that a user did."""

        def act(arrived_at: float, *arguments: Any) -> None:
            self.touch()
            self.player.keeps_error = self.player.got_stuck or arrived_at < self._backlog_until
            try:
                action(*arguments)
            finally:
                self.player.keeps_error = False

        def callback(*arguments: Any) -> None:
            self.post(act, time.monotonic(), *arguments, key=act if only_latest else None)
            self._event_loop.call_soon_threadsafe(self._user_acted.set)

        return callback

    def redraw(self) -> None:
        self._stale = True

    def touch(self) -> None:
        """Draw again, and put off the pause that comes when nobody uses the view."""
        self._touched_at = time.monotonic()
        self._stale = True

    def pause(self, notice: str = "") -> None:
        if self.player.playing:
            self.player.pause(notice)
            self._stale = True

    async def run(self) -> None:
        """Play until closed. Cells run only at an `await`, so they never see half a tick."""
        due = time.monotonic()
        while not self.closed:
            self._woken.clear()
            self._user_acted.clear()
            self.frame(time.monotonic())
            if self._has_unsent_ticks and self.screen.ready():
                await asyncio.sleep(LEAST_SLEEP_SECONDS)  # receive the clicks made during the ticks
                continue
            # The next frame makes up for one that was late, or early.
            due = max(due + FRAME_SECONDS, time.monotonic() - FRAME_SECONDS)
            if self._showed_action:  # the browser may need this core to paint that picture
                due = time.monotonic() + FRAME_SECONDS
            await asyncio.sleep(max(LEAST_SLEEP_SECONDS, due - FRAME_SECONDS - time.monotonic()))
            with suppress(TimeoutError):  # a user's action starts the next frame early
                await asyncio.wait_for(self._user_acted.wait(), due - time.monotonic())
            if not (self.closed or self._events or self._has_work()):
                await self._woken.wait()
                due = time.monotonic()

    def frame(self, now: float) -> None:
        """While another thread is busy with a world, the frame is left out and its events wait."""
        with suppress(Busy), ExitStack() as locks:
            for world in self.player.worlds:
                locks.enter_context(simulation_of(world).lock.held(LOCK_TIMEOUT_SECONDS))
            self._handle_and_advance(now)
        if self.player.got_stuck:
            self.player.got_stuck, self._backlog_until = False, time.monotonic() + BACKLOG_SECONDS

    def _handle_and_advance(self, now: float) -> None:
        try:
            while self._events and not self.closed:
                key, event = self._events.popleft()
                if not (key and self._events and self._events[0][0] is key):
                    event()
            if not self.closed and self._has_work():
                self._advance(now)
        except Exception as error:  # or else the view would freeze with no message
            self.player.fail(explain(error))
            self.view.show_play_state()
            self._stale, self._has_unsent_ticks, self._is_lossless = False, False, True

    def _has_work(self) -> bool:
        is_moving = self.player.playing or self.player.lockstep.target_tick is not None
        return self.screen.connected and (
            is_moving or self._stale or self._has_unsent_ticks or not self._is_lossless
        )

    def _advance(self, now: float) -> None:
        self.view.before_frame()
        untouched = now - self._touched_at
        if untouched > IDLE_SECONDS and self._may_idle:
            self.pause(f"Paused after {IDLE_SECONDS // 60} minutes. Press Start to go on.")
        elif untouched > NOTICE_SECONDS and self.player.playing and self.player.notice != COMPILING:
            self.player.notice = ""
        if not self.screen.ready():
            self.screen.remind(now)
        elif self.player.playing and self.player.lockstep.tick_seconds > SLOW_TICK_SECONDS:
            self._tick_or_send(now)
        elif self._has_unsent_ticks or self.player.play_frame() or self._stale:
            self._showed_action = self._stale
            self.send(now, is_still=False)
        elif not self.player.playing and now - self._drawn_at > STILL_AFTER_SECONDS:
            self.send(now, is_still=True)

    def _tick_or_send(self, now: float) -> None:
        """With slow ticks, show a user's action before the next tick, but never twice in a row."""
        if self._has_unsent_ticks or (self._stale and not self._showed_action):
            self._showed_action = self._stale
            self.send(now, is_still=False)
        else:
            self._showed_action, self._has_unsent_ticks = False, self.player.play_frame()

    def send(self, now: float, is_still: bool) -> None:
        waited = now - self._details_at
        # After a user's action the details wait longer, so that the picture goes out quickly.
        is_due = waited > (2 if self._stale else 1) * DETAILS_INTERVAL_SECONDS - FRAME_SECONDS / 2
        with_details = is_due or not self.player.playing or self.player.speed < 0.2
        if with_details:
            self._details_at = now
        started = time.monotonic()
        try:
            self.view.draw(is_still, with_details)
        finally:
            rate = self.player.playing * min(self.player.speed, 1) / FRAME_SECONDS
            self.screen.end_frame(now, time.monotonic() - started, rate)
        self.view.show_play_state()
        self._drawn_at, self._is_lossless = now, is_still
        self._stale = self._has_unsent_ticks = False
