"""The sentences of one language, for the terminal. The page's twin is `core/i18n.js`."""

import json
import re

from babel import Locale

from .._rules import MerelsError, clip
from . import LOCALES, languages
from .choice import language_for, usual_language


class Catalogue:
    """The key "game.resign" is the entry "resign" of the language's game.json."""

    def __init__(self, wish: str | None = None) -> None:
        wish = wish or usual_language()
        if not (language := language_for(wish)):
            message = f"unknown language {clip(wish)!r}: choose from {', '.join(languages())}"
            raise MerelsError("unknown-language", message)
        self.language = language
        self._locale = Locale.parse(languages()[language]["tag"], sep="-")
        self._entries: dict[str, str | dict[str, str]] = {
            f"{path.stem}.{key}": entry
            for path in (LOCALES / language).glob("*.json")
            for key, entry in json.loads(path.read_bytes()).items()
        }

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __call__(self, key: str, **details: object) -> str:
        """A sentence with its {placeholders} filled. One with several forms chooses by `count`."""
        entry = self._entries[key]
        if not isinstance(entry, str):
            count = str(details["count"])
            forms = (count, self._locale.plural_form(int(count)), "other")
            entry = next(entry[form] for form in forms if form in entry)
        return re.sub(r"\{(\w+)\}", lambda found: str(details[found[1]]), entry)
