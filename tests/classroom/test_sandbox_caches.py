import os

from antsim.classroom.sandbox import caches


def test_old_caches_of_sandboxes_go_with_their_tournaments(tmp_path):
    old, new = "a" * 16, "b" * 16
    for name in old, f"{old}-arena", new, f"{new}-arena", "other":
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, None if name == new else (0, 0))
    caches.prune(tmp_path)
    assert sorted(os.listdir(tmp_path)) == [new, f"{new}-arena", "other"]
