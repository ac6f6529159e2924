"""The container's files agree with the rest of the project. No image is built here."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
STEPS = dict(line.split(" ", 1) for line in LINES if line and not line.startswith("#"))  # the last of each kind
[SERVICE] = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"].values()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_it_installs_and_starts_as_the_script_does():
    [set_up] = re.findall(r"scripts/set-up\" (\S+)", (ROOT / "scripts" / "start").read_text())
    assert STEPS["RUN"].endswith(f"scripts/set-up {set_up}")
    assert json.loads(STEPS["CMD"])[0] == f"{STEPS['WORKDIR']}/scripts/start"
    assert STEPS["FROM"].startswith(f"python:{PROJECT['project']['requires-python'].removeprefix('>=')}-")


def test_the_image_gets_what_the_package_needs_and_no_data():
    first, *rules = (line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#"))
    package = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    about = [PROJECT["project"]["readme"], *PROJECT["project"]["license-files"], "pyproject.toml", "requirements.txt"]
    assert first == "*"
    assert {rule[1:] for rule in rules if rule[0] == "!"} == {*package, *about, "scripts/set-up", "scripts/start"}


def test_it_is_not_root_keeps_all_in_one_volume_and_is_published_on_loopback():
    assert int(STEPS["USER"].partition(":")[0]) > 0
    assert f"TOONSITE_DATA={STEPS['VOLUME']}" in STEPS["ENV"].split()
    assert SERVICE["volumes"] == [f"data:{STEPS['VOLUME']}"]
    assert SERVICE["ports"] == [f"127.0.0.1:8000:{STEPS['EXPOSE']}"]
    for name in SERVICE["environment"]:
        assert f"`{name}`" in (ROOT / "docs" / "running" / "settings.md").read_text()


def test_the_health_check_passes_only_on_a_healthy_answer(site):
    _, option, code = json.loads(STEPS["HEALTHCHECK"].partition("CMD")[2])
    code = code.replace(STEPS["EXPOSE"], str(site.port))
    assert subprocess.run([sys.executable, option, code]).returncode == 0
    assert subprocess.run([sys.executable, option, code.replace("/healthz", "/missing/")]).returncode == 1
