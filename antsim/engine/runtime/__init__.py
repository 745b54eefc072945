"""How a tick gets done: jobs, their scheduler, threads, and when code is compiled."""
