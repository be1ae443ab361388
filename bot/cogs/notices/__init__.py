"""The wording of notices. `bot.runtime.outbox` sends them."""
