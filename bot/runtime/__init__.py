"""The running process: its settings, client and monitoring, with the demo and the doctor."""
