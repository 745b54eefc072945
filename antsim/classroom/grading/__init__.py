"""From handed-in notebooks to marks and feedback. See docs/instructors/grading.md."""
