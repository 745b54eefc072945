"""What a class needs around the simulation: the students' labs and the Jupyter that opens them."""
