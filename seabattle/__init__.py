"""The core of Sea Battle: rules, opponents, sessions and storage."""
