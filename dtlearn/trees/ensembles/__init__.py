"""Committees of trees: forests and boosting."""
