"""What a running bot needs whatever it plays: its context, scheduler, feed and outages."""
