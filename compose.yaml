# One process on SQLite. Put DISCORD_TOKEN in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put your bot's token in .env, as .env.example shows}
      DATABASE_URL: ${DATABASE_URL:-}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      COMMANDS_PER_MINUTE: ${COMMANDS_PER_MINUTE:-}
      BACKUPS_KEPT: ${BACKUPS_KEPT:-}
    volumes:
      - data:/app/data
    # Safe with a bad setting: the bot paces its own logins, so a restart loop can't use up Discord's daily limit.
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
