"""A copy of barpoint with one more language, added as a translator adds one: by files alone.

The language is English in Cyrillic letters, so that any Latin word on a page was never translated.
It passes for Ukrainian, which has four plural forms and Cyrillic dates.
"""

import json
import os
import re
import shutil
import string
import subprocess
import sys
from pathlib import Path

from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]
CODE = "uk"
FORMS = {"one": "①", "few": "②", "many": "③", "other": "④"}
"""Each plural form ends in its own sign."""

_CYRILLIC = "абцдефгхийклмнопщрстувшжюз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())
_PLACEHOLDERS_AND_TERMS = re.compile(r"(\{[^}]*\}|\]\([\w-]+\))")


def pseudo(english):
    parts = _PLACEHOLDERS_AND_TERMS.split(english)
    parts[::2] = [words.translate(_LETTERS) for words in parts[::2]]
    return "".join(parts)


def build(folder):
    """Makes the copy in `folder`. Returns the environment in which Python imports it."""
    for part in "src", "tools", "client":
        unwanted = shutil.ignore_patterns("node_modules", "static")
        shutil.copytree(ROOT / part, folder / part, ignore=unwanted)
    (folder / "client/node_modules").symlink_to(ROOT / "client/node_modules")
    environment = {"PYTHONPATH": str(folder / "src")}

    def run(*command, within=""):
        subprocess.run(command, cwd=folder / within, env=os.environ | environment, check=True)

    catalogues = folder / "src/barpoint/i18n/locale" / CODE
    catalogues.mkdir(exist_ok=True)
    run(sys.executable, "tools/translations.py", "coach", "course", "errors")
    for path in catalogues.rglob("*.po"):
        _translate_catalogue(path)
    run(sys.executable, "tools/translations.py", "coach", "course", "errors")

    for path in (folder / "client/src").rglob("messages/en.json"):
        _translate_messages(path)
    run("node", "node_modules/vite/bin/vite.js", "build", "--logLevel=warn", within="client")
    return environment


def _translate_catalogue(path):
    with path.open("rb") as file:
        catalogue = read_po(file)
    for message in catalogue:
        if message.pluralizable:
            message.string = [pseudo(message.id[1]) + sign for sign in FORMS.values()]
        elif message.id:
            message.string = pseudo(message.id)
    with path.open("wb") as file:
        write_po(file, catalogue)


def _translate_messages(english):
    messages = {}
    for key, text in json.loads(english.read_text("utf-8")).items():
        if key.endswith("_other"):
            stem = key.removesuffix("other")
            messages |= {stem + form: pseudo(text) + sign for form, sign in FORMS.items()}
        elif not key.endswith("_one"):
            messages[key] = pseudo(text)
    english.with_stem(CODE).write_text(json.dumps(messages), "utf-8")
