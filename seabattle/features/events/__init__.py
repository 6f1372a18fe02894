"""What a crowd plays under one post. This folder has what all kinds share, and nights.

Each kind is a subfolder, with an `EventKind` that says how it differs.
"""
