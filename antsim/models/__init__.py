"""The built-in worlds. Like a student's own, they use only `antsim`, `modelling` and `minds`."""
