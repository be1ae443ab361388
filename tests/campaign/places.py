"""The model's rules for who goes to which scene.

An undo restores rows and works nothing out again, so each step's changes of place are noted once and then replayed.
"""

_PLACES = ("apart", "homes", "left_behind")


def noted(before, after):
    """A rule that makes the same changes of place as lie between these two models."""
    scene = after.scene if after.scene != before.scene else None
    changed = {name: dict(getattr(after, name).items() - getattr(before, name).items()) for name in _PLACES}
    removed = {name: getattr(before, name).keys() - getattr(after, name).keys() for name in _PLACES}

    def rule(model):
        model.scene = scene or model.scene
        for name in _PLACES:
            kept = {key: value for key, value in getattr(model, name).items() if key not in removed[name]}
            setattr(model, name, kept | changed[name])

    return rule


def move(model, owners, scene, previous=None):
    """The GM sends these players to a scene, which follows on from the `previous` one if there is one."""
    places = {owner: model.scene_of(owner) for owner in model.active} | dict.fromkeys(owners, scene)
    if set(places.values()) <= {scene}:
        model.scene, model.apart, model.left_behind = scene, {}, {}
        return
    model.scene = scene if previous == model.main else model.main
    model.homes.setdefault(model.scene, None)
    for owner, number in places.items():
        model.put(owner, number)
    model.left_behind = {hero: scene if at == previous else at for hero, at in model.left_behind.items()}


def arrivals(before, after, thread):
    """A rule that places those whom a step has given another character. `after` is a copy, and is used up."""
    if not (before.running and after.running and before.session == after.session):
        return lambda model: None
    start = type(after)(gms=set(), scene=after.scene, **{name: dict(getattr(after, name)) for name in _PLACES})
    handed = {
        key: before.last_placed(hero.owner)
        for key, hero in before.cast.items()
        if not (hero.npc or hero.gone) and after.cast[key].owner != hero.owner
    }
    for owner, key in after.active.items():
        if before.active.get(owner) == key:
            continue
        if key in after.left_behind or key in handed:
            after.put(owner, after.left_behind.pop(key, None) or handed[key])
        elif owner not in before.active:
            after.put(owner, _for_newcomer(after, owner, thread))
    for key, scene in handed.items():
        if after.last_placed(after.cast[key].owner) != scene and key not in after.active.values():
            after.left_behind.setdefault(key, scene)
    return noted(start, after)


def _for_newcomer(model, owner, thread):
    others = sorted({model.last_placed(other) for other in model.active if other != owner}, reverse=True)
    here = [scene for scene in others if model.homes.get(scene, "nowhere") == thread]
    usual = [scene for scene in (model.last_placed(owner), model.scene) if scene in others]
    return [*here, *usual, *others, model.last_placed(owner)][0]
