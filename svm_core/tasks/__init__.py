"""A task states its problem, writes its dual as a `QP`, and reads the answer."""
