"""An editor's decisions: sheets, the decisions file and baselines."""
