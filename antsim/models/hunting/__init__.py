"""MAS Hunting: hares, wolves and a hunter in a forest of cells. See docs/hunting.md."""
