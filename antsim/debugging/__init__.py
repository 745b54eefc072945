"""Rewinding, hot reload and tracing. They work only while a live view shows a world."""
