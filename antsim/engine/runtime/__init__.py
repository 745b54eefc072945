"""Jobs, which run the behaviours and rules of a tick, and when their code is compiled."""
