"""What a chart is drawn from: its axes, key, points and overlays."""
