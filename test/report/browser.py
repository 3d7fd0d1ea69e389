"""Headless Chromium, on pages in files.

usage: browser.py PAGE.html                       prints how long the page takes to load
       browser.py PAGE.html PICTURE.png SELECTOR...  saves a picture of the page, with only those of its parts
"""
import base64
import json
import os
import shutil
import sys
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars",
         "--window-size=1200,900"]


class Browser:
    def __init__(self) -> None:
        chrome: Any = webdriver.ChromeOptions
        options = chrome()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver: Any = webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)

    def close(self) -> None:
        self.driver.quit()

    def open(self, page: Path, scheme: str = "light") -> None:
        self.driver.get("about:blank")
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                    {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.messages()
        self.requests()
        self.driver.get(page.resolve().as_uri())

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector: str) -> list[str]:
        return list(self.run("return Array.from(document.querySelectorAll(arguments[0]), one => one.textContent)",
                             selector))

    def messages(self) -> list[str]:
        """Those on the console since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self) -> list[str]:
        """The addresses that were asked for since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def mouse(self, action: str, x: float, y: float) -> None:
        """`action` is Moved, Pressed or Released."""
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": "mouse" + action, "x": x, "y": y, "button": "none" if action == "Moved" else "left"})
        self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def keep_only(self, selectors: list[str]) -> None:
        self.run("""const kept = Array.from(document.querySelectorAll(arguments[0]));
                    for (const part of document.querySelectorAll("body *")) {
                        if (!kept.some(one => one.contains(part) || part.contains(one))) part.style.display = "none";
                    }
                    document.body.style.paddingBottom = "12px";""", ", ".join(selectors))

    def picture(self) -> bytes:
        width, height = self.run("return [innerWidth, document.body.offsetHeight]")
        shot = self.driver.execute_cdp_cmd("Page.captureScreenshot", {
            "captureBeyondViewport": True, "clip": {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}})
        return base64.b64decode(shot["data"])


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    browser = Browser()
    try:
        browser.driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        browser.open(Path(arguments[0]))
        if len(arguments) > 1:
            browser.keep_only(arguments[2:] or ["body"])
            Path(arguments[1]).write_bytes(browser.picture())
        else:
            browser.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
            metrics = browser.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            busy_s = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
            loaded_ms = browser.run("return performance.getEntriesByType('navigation')[0].loadEventEnd")
            print(f"loads in {loaded_ms:.0f} ms, with {1000 * busy_s:.0f} ms of CPU time on the page's thread")
    finally:
        browser.close()


if __name__ == "__main__":
    main(sys.argv[1:])
