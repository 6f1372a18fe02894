"""What is known of each member: their settings, names and sign-ins, and who may see them."""
