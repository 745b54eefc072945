"""What a class needs around the simulation: labs, their grading, and the Jupyter for both."""


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, for the person at the keyboard."""
