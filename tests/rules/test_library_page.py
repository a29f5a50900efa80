import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/library.md"


def test_the_examples_run():
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)
    assert len(examples) >= 3
    exec("\n".join(examples), {})


def test_the_rules_need_only_the_standard_library():
    check = (
        "import sys; before = set(sys.modules); import barpoint;"
        "print({n.split('.')[0] for n in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "{'barpoint'}\n"


def test_the_rules_load_without_numpy():
    check = "import sys, barpoint, barpoint.formats; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
