"""Exporting and deleting data. Both follow from what each table and feature declares."""
