"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "game",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("theme_complications", sa.String(20), nullable=False),
        sa.Column("removed_at", sa.DateTime),
        sa.Column("arriving_since", sa.DateTime),
        sa.PrimaryKeyConstraint("game_id", name="pk_game"),
    )
    op.create_index("ix_game_guild", "game", ["guild_id"])
    op.create_table(
        "installation",
        sa.Column("key", KEY, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_installation"),
    )
    op.create_table(
        "channel",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("id", name="pk_channel"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_channel_game_id", ondelete="CASCADE"),
    )
    op.create_index("ix_channel_game", "channel", ["game_id"])
    op.create_table(
        "plot",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("price", sa.Integer, nullable=False),
        sa.Column("twists", sa.Integer, nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_plot"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_plot_game_id", ondelete="CASCADE"),
        sa.CheckConstraint("twists BETWEEN 0 AND price", name="plot_holds_0_to_its_price"),
    )
    op.create_index("ix_plot_state", "plot", ["game_id", "state", "turn"])
    op.create_table(
        "seat",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("gm", sa.Boolean, nullable=False),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("active_id", KEY),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_seat"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_seat_game_id", ondelete="CASCADE"),
        sa.UniqueConstraint("user_id", "game_id", name="uq_seat_user_id_game_id"),
    )
    op.create_table(
        "session",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("scene", sa.Integer, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("ended_at", sa.DateTime),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_session"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_session_game_id", ondelete="CASCADE"),
    )
    op.create_index(
        "one_running_session",
        "session",
        ["game_id"],
        unique=True,
        sqlite_where=sa.text("ended_at IS NULL"),
        postgresql_where=sa.text("ended_at IS NULL"),
    )
    op.create_table(
        "action",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.Column("as_gm", sa.Boolean, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("undo", sa.String(20), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("concerns", sa.Text, nullable=False),
        sa.Column("session", sa.Integer),
        sa.Column("scene", sa.Integer),
        sa.Column("for_seat_id", KEY),
        sa.Column("undoes", KEY),
        sa.Column("interaction_id", sa.BigInteger),
        sa.Column("unsent_in", sa.BigInteger),
        sa.Column("marks", sa.Text),
        sa.Column("changes", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_action"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_action_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_action_game_id_seat_id"),
        sa.UniqueConstraint("game_id", "id", name="uq_action_game_id_id"),
        sa.UniqueConstraint("interaction_id", "game_id", name="uq_action_interaction_id_game_id"),
    )
    op.create_index("ix_action_session", "action", ["game_id", "session", "number"])
    op.create_index(
        "ix_action_unsent",
        "action",
        ["unsent_in"],
        sqlite_where=sa.text("unsent_in IS NOT NULL"),
        postgresql_where=sa.text("unsent_in IS NOT NULL"),
    )
    op.create_index(
        "undone_once",
        "action",
        ["game_id", "undoes"],
        unique=True,
        sqlite_where=sa.text("undoes IS NOT NULL"),
        postgresql_where=sa.text("undoes IS NOT NULL"),
    )
    op.create_table(
        "character",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.Column("npc", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", KEY, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("retired", sa.Boolean, nullable=False),
        sa.Column("sheet", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_character"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_character_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_character_game_id_seat_id"
        ),
        sa.UniqueConstraint("game_id", "npc", "name_key", name="uq_character_game_id_npc_name_key"),
    )
    op.create_table(
        "conflict",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("opened_by", KEY, nullable=False),
        sa.Column("participants", sa.Text, nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("parallel", sa.Boolean, nullable=False),
        sa.Column("clashed", sa.Boolean, nullable=False),
        sa.Column("narration", sa.Text),
        sa.Column("nudged_at", sa.DateTime),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_conflict"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_conflict_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "opened_by"], ["seat.game_id", "seat.id"], name="fk_conflict_game_id_opened_by"
        ),
    )
    op.create_index("ix_conflict_state", "conflict", ["game_id", "state", "turn"])
    op.create_table(
        "contribution",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("plot_id", KEY, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.Column("paid", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "plot_id", "seat_id", name="pk_contribution"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_contribution_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "plot_id"], ["plot.game_id", "plot.id"], name="fk_contribution_game_id_plot_id"
        ),
        sa.ForeignKeyConstraint(
            ["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_contribution_game_id_seat_id"
        ),
    )
    op.create_table(
        "free_effect",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("scene", sa.Integer, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "scene", "seat_id", name="pk_free_effect"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_free_effect_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_free_effect_game_id_seat_id"
        ),
        sa.ForeignKeyConstraint(
            ["game_id", "session"], ["session.game_id", "session.number"], name="fk_free_effect_game_id_session"
        ),
    )
    op.create_table(
        "overrule_twist",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "seat_id", name="pk_overrule_twist"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_overrule_twist_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_overrule_twist_game_id_seat_id"
        ),
        sa.ForeignKeyConstraint(
            ["game_id", "session"], ["session.game_id", "session.number"], name="fk_overrule_twist_game_id_session"
        ),
    )
    op.create_table(
        "purse",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("seat_id", KEY, nullable=False),
        sa.Column("twists", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "seat_id", name="pk_purse"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_purse_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_purse_game_id_seat_id"),
        sa.ForeignKeyConstraint(
            ["game_id", "session"], ["session.game_id", "session.number"], name="fk_purse_game_id_session"
        ),
        sa.CheckConstraint("twists BETWEEN 0 AND 10", name="purse_holds_0_to_10"),
    )
    op.create_table(
        "scene",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("title", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "session", "number", name="pk_scene"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_scene_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "session"], ["session.game_id", "session.number"], name="fk_scene_game_id_session"
        ),
    )
    op.create_table(
        "effect",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("level", sa.String(20), nullable=False),
        sa.Column("origin", sa.String(20), nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("willing", sa.Boolean, nullable=False),
        sa.Column("paid", sa.Integer, nullable=False),
        sa.Column("plot_bonus", sa.Boolean, nullable=False),
        sa.Column("session", sa.Integer),
        sa.Column("scene", sa.Integer),
        sa.Column("character_id", KEY),
        sa.Column("seat_id", KEY),
        sa.Column("conflict_id", KEY),
        sa.Column("counters_id", KEY),
        sa.Column("description", sa.Text),
        sa.Column("through", sa.Text),
        sa.Column("source", sa.Text),
        sa.Column("details", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_effect"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_effect_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_effect_game_id_character_id"
        ),
        sa.ForeignKeyConstraint(["game_id", "seat_id"], ["seat.game_id", "seat.id"], name="fk_effect_game_id_seat_id"),
    )
    op.create_index("ix_effect_character", "effect", ["game_id", "character_id", "turn"])
    op.create_index("ix_effect_state", "effect", ["game_id", "state", "turn"])
    op.create_table(
        "immunity",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("hazard", sa.Text, nullable=False),
        sa.Column("through", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_immunity"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_immunity_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_immunity_game_id_character_id"
        ),
    )
    op.create_index("ix_immunity_session", "immunity", ["game_id", "session", "turn"])
    op.create_table(
        "offer",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("payout", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("core_value", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "id", name="pk_offer"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_offer_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_offer_game_id_character_id"
        ),
    )
    op.create_index("ix_offer_session", "offer", ["game_id", "session"])
    op.create_table(
        "peril",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("cutscene_id", KEY, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("hazard", sa.Text, nullable=False),
        sa.Column("level", sa.String(20), nullable=False),
        sa.Column("fate", sa.String(20), nullable=False),
        sa.Column("how", sa.Text),
        sa.PrimaryKeyConstraint("game_id", "cutscene_id", "character_id", name="pk_peril"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_peril_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_peril_game_id_character_id"
        ),
    )
    op.create_index("ix_peril_session", "peril", ["game_id", "session"])
    op.create_table(
        "reserve",
        sa.Column("game_id", KEY, nullable=False),
        sa.Column("session", sa.Integer, nullable=False),
        sa.Column("character_id", KEY, nullable=False),
        sa.Column("spent", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("game_id", "session", "character_id", name="pk_reserve"),
        sa.ForeignKeyConstraint(["game_id"], ["game.game_id"], name="fk_reserve_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["game_id", "character_id"], ["character.game_id", "character.id"], name="fk_reserve_game_id_character_id"
        ),
        sa.CheckConstraint("spent >= 0", name="reserve_never_above_full"),
    )
    op.create_index("ix_reserve_character", "reserve", ["game_id", "character_id"])
