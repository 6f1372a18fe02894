"""A view in, a picture or words out."""
