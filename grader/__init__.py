"""Solve statistics exercises exactly, and mark a class as a careful teacher would."""
