"""The ant world: colonies, food, streets, beetles and prey. See docs/ants.md."""
