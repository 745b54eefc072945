"""Labs as files: their masters, building them, reading them and correcting copies."""
