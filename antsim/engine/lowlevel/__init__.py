"""What all of the engine's native code builds on: its records and its random numbers."""
