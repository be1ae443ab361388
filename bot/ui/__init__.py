"""Messages and forms as plain data, and how they become Discord's components. This package knows no feature."""

from bot.ui.cards import RULE, Answers, Button, Card, Controls, Item, Menu, Option, Place, Style, Tone, here, note
from bot.ui.custom_ids import ComponentAction, CustomId
from bot.ui.forms import Form, Reply, SelectField, TextField
from bot.ui.paging import Page, paginate
from bot.ui.text import cut, dots, esc, small
from engine.formats import markup
