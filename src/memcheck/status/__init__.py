"""Which gates are live here, which stores they guard, and what defeats them."""
