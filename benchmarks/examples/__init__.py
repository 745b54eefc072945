"""The built-in classics beside the examples of the same models that come with Mesa."""
