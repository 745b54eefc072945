from hypothesis import settings

# The same examples in every run, and no deadline, since the first one waits for the compiler.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.views"]
