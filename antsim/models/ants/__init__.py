"""The ant world: colonies, food, streets, beetles and prey. See docs/worlds/ants.md."""
