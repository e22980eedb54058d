"""The browser for the tests. Run as a script, this installs one if there is none."""

import os
import shutil
import subprocess
import sys

NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def installed_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def install() -> bool:
    def run(*command: str) -> bool:
        return subprocess.run(command, check=False).returncode == 0

    # Root on Debian, as in a container, also needs the system libraries that the package brings.
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        if run("apt-get", "install", "-y", "-qq", "chromium"):
            return True
    return run(sys.executable, "-m", "playwright", "install", "chromium")


if __name__ == "__main__" and not (installed_chromium() or install()):
    sys.exit("The tests need Chromium: install it, or set CHROMIUM to the path of one.")
