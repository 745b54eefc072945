"""The native code behind `spawn`, `say` and requests, and for reaching other agents."""
