"""Sharing the processor fairly: threads, bounded queues and caches, and rate limits."""
