"""What both front ends say in the same words. Bold is marked as `**bold**`."""
