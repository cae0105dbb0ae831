"""Internal: the routes to the optimum. None is trusted; the certificate judges them all."""
