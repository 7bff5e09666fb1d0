"""A player who logs in during a game gets a new id, and is still the same player."""

import re

from handaudit.parsers.formats.pokernow.lines import NEW_ID, PLAYER

_NAMED = re.compile(PLAYER)


def new_ids(entries: list[str]) -> dict[str, str]:
    """Each old id, with the one that replaced it. `entries` are in the order of play."""
    notices = [at for at, entry in enumerate(entries) if entry.startswith("The ")]
    found = {at: change for at in notices if (change := NEW_ID.match(entries[at]))}
    if all(change[2] in (change[3], change[4]) for change in found.values()):
        return {change[3]: change[4] for change in found.values()}
    # Tools that anonymise a log replace the ids beside names, and miss the two on this line.
    changes: dict[str, str] = {}
    ids_by_name: dict[str, list[str]] = {}
    for at, entry in enumerate(entries[: max(found) + 1]):
        for name, key in _NAMED.findall(entry[:2000]):
            ids = ids_by_name.setdefault(name, [])
            if not ids or ids[-1] != key:
                ids.append(key)
        if at in found and len(ids := ids_by_name[found[at][1]]) > 1:
            changes[ids[-2]] = ids[-1]
    return changes
