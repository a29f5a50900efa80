"""Self-play and fitting, behind `barpoint train`. Not public."""
