"""Self-play, distilling and fitting, behind `barpoint train`. Not public."""
