"""Copy the licence of each package in a Windows Python into one folder, with an index."""

import json
import shutil
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path


def packages(python: Path) -> Iterator[tuple[str, str, list[Path]]]:
    """Of each that has files there: its name and version, its licence's name, and the files that hold its text."""
    for record in sorted(python.glob("conda-meta/*.json")):
        about = json.loads(record.read_text("utf-8"))
        if not any((python / file).exists() for file in about["files"]):
            continue
        texts = Path(about["extracted_package_dir"], "info/licenses").rglob("*")
        yield f"{about['name']}-{about['version']}", about["license"], [each for each in texts if each.is_file()]
    for wheel in metadata.distributions(path=[str(python / "Lib/site-packages")]):
        files = (each for each in wheel.files or () if any(word in str(each).upper() for word in ("LICEN", "COPYING")))
        licence = wheel.metadata.json.get("license_expression", "see its files")
        yield f"{wheel.name}-{wheel.version}", str(licence), [Path(str(each.locate())) for each in files]


def main(python: Path, folder: Path) -> None:
    index = []
    for name, licence, texts in sorted(packages(python), key=lambda each: each[0].lower()):
        index += [f"{name}: {licence}"] * (not name.startswith("samurai"))
        for number, text in enumerate(texts, start=1):
            (folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(text, folder / name / f"{number}-{text.name.removesuffix('.txt')}.txt")
    (folder / "index.txt").write_text("\n".join(index) + "\n", "utf-8", newline="\r\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
