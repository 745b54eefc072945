"""The built-in worlds. They use only antsim's public names, as a student's own world would."""
