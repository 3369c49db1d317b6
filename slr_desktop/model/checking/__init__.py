"""How well a fit does: its errors on seen and unseen rows, and the patterns in its misses."""
