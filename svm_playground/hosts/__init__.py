"""Where the playground runs. Only a host knows its own framework."""
