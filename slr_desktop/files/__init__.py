"""What the product writes: projects and exports."""
