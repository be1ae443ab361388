"""The board, each person's own page, and the buttons that stand in for commands."""

from bot.ui import ComponentAction


class BoardAction(ComponentAction):
    PAGE = "p.status"  # On the first release's `/status`.
    ME = "b.me"
    MORE = "b.more"
    SHEET = "b.sheet"
    PLAYERS = "b.players"
    PLOTS = "b.plots"
    CONFLICT = "b.conflict"
    RESERVE = "b.reserve"
    READ = "b.read"
    PAY_PLOT = "b.plot"
    SCENE = "b.scene"
    GIFT = "b.gift"
    BAD_LUCK = "b.luck"
    CUTSCENE = "b.cutscene"
    START = "b.start"
    END = "b.end"
    AWAY = "b.away"
    WHO_IS_AWAY = "b.absent"
