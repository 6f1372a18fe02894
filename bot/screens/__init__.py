"""What messages are made of: screens, component ids and shared wording. All plain data."""
