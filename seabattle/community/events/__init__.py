"""What a crowd plays together: raids, arenas, and the weekly night that runs itself."""
