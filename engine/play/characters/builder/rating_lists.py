"""Changes entries of a list of ratings in place, for the steps on Core Values and on Professions."""

from collections.abc import Callable

from engine.play.characters.builder.build import Answers, Option, Question
from engine.rules import Rating
from engine.rules.refusals import NotNow

_REMOVE = Option("remove", "Remove", "Take it off the sheet")


def replaced(ratings: tuple[Rating, ...], places: list[int], new: list[Rating]) -> tuple[Rating, ...]:
    """The list with `new` in those places, in order. Spare places are removed, and spare entries follow the last."""
    end = places[-1] + 1 if places else len(ratings)
    swapped = dict(zip(places, new, strict=False))
    head = [swapped.get(at, rating) for at, rating in enumerate(ratings[:end]) if at in swapped or at not in places]
    return (*head, *new[len(places) :], *ratings[end:])


def one_entry(
    ratings: tuple[Rating, ...], choice: str, kind: str, options: tuple[Option, ...]
) -> tuple[list[Question], Callable[[Answers], tuple[Rating, ...]]]:
    """Asks for the rating of the entry at the place `choice` or, if that is empty, for a new entry."""
    if not choice:
        asked = [Question("name", f"The new {kind}"), Question("score", "Its rating", options=options)]
        return asked, lambda answers: (*ratings, Rating(answers["name"], int(answers["score"])))
    if (place := int(choice)) >= len(ratings):
        raise NotNow(f"That {kind} is no longer on the sheet.")
    held = ratings[place]

    def apply(answers: Answers) -> tuple[Rating, ...]:
        score = answers["score"]
        return replaced(ratings, [place], [] if score == _REMOVE.value else [Rating(held.name, int(score))])

    return [Question("score", held.name or kind, "", str(held.score), (*options, _REMOVE))], apply
