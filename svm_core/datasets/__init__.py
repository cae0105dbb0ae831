"""Generated and real data sets, and seeded splits of them."""
