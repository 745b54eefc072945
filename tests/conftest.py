import signal
import sys

import pytest
from hypothesis import settings

# The same examples in every run, and no deadline, since the first one waits for the compiler.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A job that a shell starts in the background ignores Ctrl+C, which several tests press.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest_plugins = ["tests.helpers.views"]

# What `pytest -m quick` runs. These need no browser, kernel or sandbox, and compile little.
QUICK = (
    *("engine/test_buckets", "engine/test_errors", "engine/test_fields", "engine/test_tick"),
    *("engine/test_own_worlds", "engine/test_public_api", "engine/test_slips"),
    *("compiler/test_built_ins", "compiler/test_numba_internals", "debugging/test_changing"),
    *("view/test_camera", "view/test_charts", "view/test_inspector", "models/test_ants", "minds/"),
    *("experiments/test_sweep_summary", "classroom/test_corrections", "classroom/test_gradebook"),
    *("classroom/test_programs", "project/test_structure", "support/test_progress"),
)


@pytest.hookimpl(tryfirst=True)  # before pytest selects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(QUICK):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(autouse=True, scope="module")
def own_main_module():
    """An IPython shell replaces `__main__`, which `multiprocessing` needs in later tests."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main
