"""How agents are kept in memory, and how Python code gets to see them."""
