"""One live view: a loop that takes events, runs ticks and sends frames."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial

import ipywidgets

from antsim.engine.errors import explain
from antsim.engine.simulation import Simulation
from antsim.view.controls import Controls, close_all, family
from antsim.view.player import Player
from antsim.view.scene import MINIMAP_SIZE, PICTURE_SIZE, Scene
from antsim.view.screen import Screen
from antsim.view.stop_button import StopButton

FRAME_TIME = 1 / 30  # seconds, like all the times here
LEAST_REST = 0.004  # even a late frame leaves the kernel time to start a cell
DETAILS_EVERY = 0.2  # the minimap and the status line need not keep up with the picture
NOTICE_TIME = 5.0
IDLE_TIME = 15 * 60
CLOSE_UP = 6  # pixels per unit; from here on, a tick every frame is too fast to follow


class LiveView:
    """Widget callbacks may come on any thread, so they only `post`. The loop does all the work."""

    def __init__(
        self,
        world: Simulation,
        event_loop: asyncio.AbstractEventLoop,
        stop_button: StopButton,
        on_play: Callable[["LiveView"], None],
        on_new_world: Callable[[Simulation, Simulation], list[str]],
    ) -> None:
        self.scene = Scene(world)
        self.first_picture = self.scene.picture()  # if painting fails, no widget is left behind
        self.player = Player(world, stop_button)
        self.player.speed = 0.5 if self.scene.camera.scale >= CLOSE_UP else 1
        self.screen = Screen(PICTURE_SIZE, MINIMAP_SIZE)
        self.controls = Controls(self.screen, self.player, self.scene.camera)
        self.closed = False
        self._event_loop = event_loop
        self._on_play = on_play
        self._on_new_world = on_new_world
        self._events: deque[Callable[[], object]] = deque()
        self._woken = asyncio.Event()
        self._stale = True  # the browser's picture is out of date
        self._drawn_tick = world.tick
        self._touched_at = self._details_at = time.monotonic()
        self._listen()
        self._draw(time.monotonic())  # the loop cannot start until the cell has ended

    def post(self, action: Callable[..., object], *arguments: object) -> None:
        """Have the loop do something before its next frame. Safe from any thread."""
        self._events.append(partial(action, *arguments))
        self._event_loop.call_soon_threadsafe(self._woken.set)

    async def run(self) -> None:
        """Play until closed. Cells run only at an `await`, so they never see half a tick."""
        while not self.closed:
            started = time.monotonic()
            self._woken.clear()
            self.frame(started)
            await asyncio.sleep(max(LEAST_REST, started + FRAME_TIME - time.monotonic()))
            if not (self.closed or self._has_work()):
                await self._woken.wait()

    def frame(self, now: float) -> None:
        try:
            while self._events and not self.closed:
                self._events.popleft()()
            if not self.closed and self._has_work():
                self._advance(now)
        except Exception as error:  # or else the view would freeze without a word
            self.player.fail(explain(error))
            self.controls.show_if_playing(self.player)
            self._stale = False

    def _has_work(self) -> bool:
        return self.screen.connected and (self.player.playing or self._stale)

    def _advance(self, now: float) -> None:
        untouched = now - self._touched_at
        if untouched > IDLE_TIME:
            self.pause(f"Paused after {IDLE_TIME // 60} minutes. Press Start to go on.")
        elif untouched > NOTICE_TIME and self.player.playing:
            self.player.notice = ""
        if not self.screen.ready():
            self.screen.remind(now)
        elif (self.player.playing and self.player.play_frame()) or self._stale:
            self._draw(now)

    def _draw(self, now: float) -> None:
        moving = self.player.playing or self.scene.pointer is not None
        self.screen.draw_picture(self.scene.picture(), lossless=not moving)
        if self._stale or not moving or now - self._details_at > DETAILS_EVERY:
            self.screen.draw_minimap(self.scene.minimap(), self.scene.box_in_view())
            self.controls.update(self.player, self.scene.camera)
            self._details_at = now
        self.screen.send(now)
        self._drawn_tick = self.player.world.tick
        self._stale = False

    def _listen(self) -> None:
        controls, screen, on = self.controls, self.screen, self._callback
        controls.play.on_click(on(lambda _: self.toggle()))
        controls.step.on_click(on(lambda _: self.player.step()))
        controls.reset.on_click(on(lambda _: self.restart(controls.scenario.value)))
        controls.quit.on_click(on(lambda _: self.quit()))
        controls.speed.observe(on(lambda to: setattr(self.player, "speed", to.new)), "value")
        controls.zoom.observe(on(lambda to: self.scene.camera.zoom_to(to.new)), "value")
        controls.scenario.observe(on(lambda to: self.pick(to.new)), "value")
        # The canvases see the mouse only while its button is down: live.css says why.
        screen.picture.on_mouse_move(on(lambda x, y: self.scene.drag_picture(x, y)))
        screen.minimap.on_mouse_move(on(lambda x, y: self.scene.drag_minimap(x, y)))
        screen.minimap.on_mouse_up(on(lambda x, y: self.scene.drag_minimap(x, y)))
        for canvas in screen.picture, screen.minimap:
            canvas.on_mouse_up(on(lambda *_: self.scene.release()))
            canvas.on_mouse_out(on(lambda *_: self.scene.release()))
            # The Tab key can still lead onto a canvas, and it would never lead off again.
            canvas.on_key_down(on(lambda *_: controls.play.focus()))
        screen.picture.on_client_ready(on(screen.connect))
        screen.receipt.observe(lambda _: self.post(screen.take_receipt), "image_data")

    def _callback(self, action: Callable[..., object]) -> Callable[..., None]:
        """A widget callback for something that the student did."""

        def act(*arguments: object) -> None:
            self._touched_at = time.monotonic()
            self._stale = True
            action(*arguments)

        return partial(self.post, act)

    def catch_up(self) -> None:
        """Draw again if something else has run the world on."""
        self._stale |= self._drawn_tick != self.player.world.tick

    def pause(self, notice: str = "") -> None:
        if self.player.playing:
            self.player.pause(notice)
            self._stale = True

    def toggle(self) -> None:
        if self.player.playing:
            self.pause()
        else:
            self.player.play()
            self._on_play(self)

    def pick(self, scenario: str) -> None:
        if scenario != self.player.world.name:
            self.restart(scenario)

    def restart(self, scenario: str) -> None:
        old = self.player.world
        self.player.restart(scenario)
        new = self.player.world
        self.controls.scenario.value = new.name
        if new is old:
            return
        camera, self.scene = self.scene.camera, Scene(new)
        if new.name == old.name:
            self.scene.camera = camera
        else:
            self.controls.fit_zoom(self.scene.camera)
        if names := self._on_new_world(old, new):
            self.player.notice = f"The variable “{names[0]}” now holds this new world."

    def quit(self) -> None:
        """End the view. Its box stays in the notebook, with the last picture in it."""
        widgets = self._widgets()
        box = self.controls.box
        self.controls.leave_picture(self.scene.picture(), self.player.world.tick)
        close_all(widget for widget in widgets if widget not in (box, box.layout))
        self.closed = True

    def close(self) -> None:
        """End the view, and leave nothing behind."""
        close_all(self._widgets())
        self.closed = True

    def _widgets(self) -> list[ipywidgets.Widget]:
        roots = [self.controls.box, *self.screen.widgets()]
        return [member for root in roots for member in family(root)]
