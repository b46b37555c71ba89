"""Packed arrays, batching, and a LightningDataModule per dictionary."""
