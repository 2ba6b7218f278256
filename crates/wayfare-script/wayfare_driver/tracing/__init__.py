"""Turns a step function into formulas, by calling it on stand-ins that record its arithmetic.

A comparison forks: the function is run once for each way through its branches, and the ways are
merged into one formula for each next state. Two things keep the result true to real calls:

- The function runs in a sandbox, which refuses whatever could tell a stand-in from a number.
- Wherever Python might raise, or reckon otherwise than floats do, the formula is -1. If that
  happens on any step of the board, the core drops the formulas and makes real calls.
"""
