"""Learning platforms' downloads and gradebooks. See docs/instructors/platforms.md."""
