"""The real bot in a simulated Discord, for trying it with no token."""

from bot.demo.page import run_demo

__all__ = ["run_demo"]
