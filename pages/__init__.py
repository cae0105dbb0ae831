"""One thin script a page. It arranges parts and computes nothing."""
