def plural(count: int, noun: str) -> str:
    """The count with its English noun, which must have a regular plural."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('s', 'x', 'ch', 'sh')) else 's'}"
