"""What tells students where they stand: check cells, a lab's last cell and `antsim check`."""

from antsim.classroom.studying.check_cells import check
from antsim.classroom.studying.handing_in import hand_in
from antsim.classroom.studying.hooks import add_hooks

__all__ = ["add_hooks", "check", "hand_in"]
