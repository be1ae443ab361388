"""The use case behind every option's autocomplete. Each feature supplies its own source of choices."""

from dataclasses import replace

from engine.play.runner import Transaction, reads
from engine.play.shared import naming
from engine.play.shared.suggestions import MOST, Choices, Source
from engine.rules.names import clean


@reads
def suggestions(transaction: Transaction, source: Source, typed: str, character: str | None) -> Choices:
    table = transaction.find_table()
    found = source(table, clean(typed), character)[:MOST] if table else []
    return [replace(choice, label=naming.shorten(choice.label)) for choice in found]
