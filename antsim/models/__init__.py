"""The built-in worlds. They are declared from public names, as a student's own world is."""
