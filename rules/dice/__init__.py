"""This package parses dice formulas, rolls them and works out their odds. Start at `notation`, `roller` and `odds`."""
