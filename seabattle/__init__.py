"""The core of Sea Battle: the rules, the computer, stored games and every feature."""
