"""The running process: its settings, client, scheduler and monitoring, and the demo."""
