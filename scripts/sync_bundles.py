"""Copy the common blocks of mscas_net's configs into the other bundles. With --check, only compare.

MONAI cannot include one config in another from any working directory, and an override such as
`--train#dataloader#batch_size` needs its section in the file itself. So the blocks are written once and copied.
"""

import re
import shutil
import sys
from pathlib import Path

BUNDLES = Path(__file__).resolve().parents[1] / "bundles"
SOURCE = BUNDLES / "mscas_net" / "configs"


def blocks(path: Path) -> list[str]:
    """The file's own part, then each common block, which starts with its heading."""
    return re.split(r"^(?=# ---- Common)", path.read_text(), flags=re.MULTILINE)


def main() -> None:
    stale = []
    for path in sorted(BUNDLES.glob("*/configs/*.yaml")):
        common = {block.splitlines()[0][:24]: block for block in blocks(SOURCE / path.name)[1:]}
        own, *theirs = blocks(path)
        wanted = own + "".join(common[block.splitlines()[0][:24]] for block in theirs)
        if wanted != path.read_text():
            stale.append(path)
            if "--check" not in sys.argv:
                path.write_text(wanted)
                shutil.copyfile(SOURCE / "logging.conf", path.with_name("logging.conf"))
    if stale and "--check" in sys.argv:
        sys.exit(f"Run scripts/sync_bundles.py: {', '.join(map(str, stale))} differ from mscas_net's.")


if __name__ == "__main__":
    main()
