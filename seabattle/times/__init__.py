"""Reading and naming times, dates and time zones. Pure: nothing here reads a clock."""
