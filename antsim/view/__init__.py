"""Pictures of a world: live, as clips and as figures. It draws what a model declares."""
