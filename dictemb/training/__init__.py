"""The LightningModule, its callbacks, config checks and the stages of a run."""
