"""From a platform's download to marks. See docs/grading.md."""


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, for the person at the keyboard."""
