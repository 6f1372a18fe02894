"""What each message says and offers. Pure: data in, a `Screen` out."""
