"""Times the product beside its baselines. Run `python -m benchmarks`."""
