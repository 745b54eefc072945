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


@pytest.fixture(autouse=True, scope="module")
def own_main_module():
    """An IPython shell replaces `__main__`, which `multiprocessing` needs in later tests."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main
