"""Organising a tournament, and playing in one."""
