"""The options of menus and forms: telling equal labels apart, and keeping every option of a long list in reach."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.ui.cards import MOST_OPTIONS, Answers, Button, Card, Option, Style
from bot.ui.custom_ids import CustomId
from bot.ui.escaping import cut

MOST_LABEL = 100
# The value of a form's "…and N more" option is this, and then the place in the list to go on from.
_MORE = "…more:"


def labelled(options: Sequence[Option], most_label: int = MOST_LABEL, most_note: int = MOST_LABEL) -> list[Option]:
    """The options as Discord will show them: each value once, and no two with the same label."""
    unique = list({option.value: option for option in options}.values())
    labels = told_apart([option.label for option in unique], most_label)
    return [
        Option(value=str(option.value), label=label, note=cut(option.note, most_note) if most_note else "")
        for option, label in zip(unique, labels, strict=True)
    ]


def told_apart(labels: Sequence[str], most: int = MOST_LABEL) -> list[str]:
    """The labels, cut to `most` characters. Those that would read the same are numbered: `Bruised (2)`."""
    shown = [cut(label, most) for label in labels]
    repeated = {label for label, times in Counter(shown).items() if times > 1}
    taken = set(shown)
    for place, label in enumerate(shown):
        if label in repeated:
            candidates = (_numbered(label, number, most) for number in range(1, 2 * len(shown)))
            shown[place] = next(candidate for candidate in candidates if candidate not in taken)
            taken.add(shown[place])
    return shown


def _numbered(label: str, number: int, most: int) -> str:
    ending = f" ({number})"
    return cut(label, most - len(ending)) + ending


def in_a_form(options: Sequence[Option], chosen: Sequence[str]) -> list[Option]:
    """What a form's select shows. Of a long list, that is what is chosen, some of the rest, and "…and N more".

    Someone who submits that last option gets the form again, by way of `more_options`, with the next of the rest.
    """
    if len(options) <= MOST_OPTIONS:
        return list(options)
    kept = [place for place, option in enumerate(options) if option.value in chosen]
    room = MOST_OPTIONS - 1 - len(kept)
    if room < 0:
        raise ValueError(f"A form can't show {len(kept)} chosen options, and submitting it would drop the others")
    start = next((int(value.removeprefix(_MORE)) for value in chosen if value.startswith(_MORE)), 0)
    rest = [place for place in range(start, len(options)) if place not in kept]
    shown = [options[place] for place in sorted(kept + rest[:room])]
    # After the end of the list comes its start again.
    next_start = rest[room] if len(rest) > room else 0
    label = f"…and {len(options) - len(shown):,} more"
    return [*shown, Option(value=f"{_MORE}{next_start}", label=label, note="Choose this and submit, to see them.")]


def more_options(form_id: CustomId, answers: Answers) -> Card | None:
    """The answer to a form that was submitted with "…and N more" chosen. Discord lets no form open another directly."""
    if not any(value.startswith(_MORE) for values in answers.choices.values() for value in values):
        return None
    button = Button("Show more choices", replace(form_id, tag=""), Style.MAIN)
    return Card(
        ["Nothing has changed yet, and your answers are kept."], controls=[[button]], private=True, kept=answers
    )
