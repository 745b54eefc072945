import pytest
from hypothesis import given
from hypothesis import strategies as st

from antsim.view.render.camera import Camera


def test_the_whole_world_fits_at_first_with_north_at_the_top():
    camera = Camera(300, 200, 900, 600)
    assert camera.to_screen(0, 200) == (0, 0)
    assert camera.to_screen(300, 0) == (900, 600)


def test_a_world_of_another_shape_is_centred():
    camera = Camera(100, 100, 900, 600)
    camera.pan(200, 0)
    assert camera.to_screen(0, 100) == (150, 0)


def test_the_world_follows_a_drag():
    camera = Camera(300, 200, 900, 600)
    camera.zoom_to(4)
    grabbed = camera.to_world(400, 300)
    camera.pan(30, -20)
    assert camera.to_screen(*grabbed) == pytest.approx((430, 280))


def test_zooming_keeps_the_point_under_the_pointer():
    camera = Camera(300, 200, 900, 600)
    pointed = camera.to_world(200, 450)
    camera.zoom_to(5, about=(200, 450))
    assert camera.to_screen(*pointed) == pytest.approx((200, 450))


def test_zoom_is_limited():
    camera = Camera(300, 200, 900, 600)
    camera.zoom_to(0)
    assert camera.zoom == 1
    camera.zoom_to(1e9)
    assert camera.zoom == camera.max_zoom > 1


def test_an_empty_window_is_refused():
    with pytest.raises(ValueError, match="at least 1 by 1"):
        Camera(300, 200, 0, 600)


@given(zoom=st.floats(), x=st.floats(), y=st.floats())
def test_the_view_never_leaves_the_world(zoom, x, y):
    camera = Camera(300, 200, 900, 600)
    camera.zoom_to(zoom)
    camera.look_at(x, y)
    left, top = camera.to_world(0, 0)
    right, bottom = camera.to_world(900, 600)
    assert -1e-9 <= left < right <= 300 + 1e-9
    assert -1e-9 <= bottom < top <= 200 + 1e-9
