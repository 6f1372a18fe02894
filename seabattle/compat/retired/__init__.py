"""Released functions that the project no longer uses, in terms of those that it does."""
