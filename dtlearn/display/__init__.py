"""Worked arithmetic and pictures."""
