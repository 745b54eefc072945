"""Learning platforms' downloads and gradebooks. See docs/platforms.md."""
