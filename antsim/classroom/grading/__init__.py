"""From handed-in notebooks to marks and feedback. See docs/grading.md."""
