"""Mutation testing of a course: does each check notice a small mistake in its solution?

operators.py has the changes to a syntax tree, mutants.py applies them to a master's solutions,
running.py puts one through its check, and report.py does that for a course.
"""
