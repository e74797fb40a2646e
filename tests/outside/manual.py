"""The docs' `console` blocks run. They need ffmpeg or installed fonts, so `cargo test` leaves them out.

Needs those, and `doomfire` on the path.
"""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Manual(unittest.TestCase):
    def test_each_command_writes_a_file_with_its_recipe(self):
        pages = [page.read_text() for page in sorted(DOCS.glob("*.md"))]
        blocks = [block for page in pages for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL)]
        self.assertGreater(len(blocks), 3)
        for command in "".join(blocks).splitlines():
            with self.subTest(command), tempfile.TemporaryDirectory() as folder:
                script = f"{command} --quiet; doomfire info {command.split()[-1]}"
                info = subprocess.run(["sh", "-ec", script], cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
                self.assertIn("an animation", info.stdout)


if __name__ == "__main__":
    unittest.main()
