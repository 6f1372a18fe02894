"""Getting screens to Discord, and keeping them current when that fails."""
