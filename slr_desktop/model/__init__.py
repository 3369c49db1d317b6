"""The mathematics, in numpy alone: arrays in, arrays out."""
