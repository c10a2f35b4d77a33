"""The classification methods, their calibration and scoring."""
