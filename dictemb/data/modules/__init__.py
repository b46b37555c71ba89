"""A LightningDataModule for each dictionary, holding only what is particular to it."""
