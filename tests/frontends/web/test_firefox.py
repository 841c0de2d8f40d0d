"""A page in Firefox, which is driven by Mozilla's Marionette."""

import shutil

import pytest

# Scripts run in the page's own world, where `ecsGames` is.
PYTHON = """
const { pyodide, host } = window.ecsGames;
return pyodide.runPython(arguments[0], { globals: pyodide.toPy({ console: host.console }) });
"""


@pytest.fixture
def firefox(lacking, request, tmp_path):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        found = None
    if not found:
        lacking("Firefox, and the `browser` extra")
    request.getfixturevalue("pyodide")
    # With port 0 it takes a free one. Offline, it asks no server of Mozilla's for anything.
    browser = Marionette(
        bin=found, port=0, headless=True, app_args=["--offline"], gecko_log=str(tmp_path / "log")
    )
    browser.start_session()
    yield browser
    browser.quit(in_app=False)
    browser.cleanup()


@pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated:DeprecationWarning:mozrunner")
def test_a_page_starts_and_plays_a_move(firefox, cli, tmp_path):
    from marionette_driver import By, Wait
    from marionette_driver.keys import Keys

    def python(expression):
        return firefox.execute_script(PYTHON, [expression], sandbox=None)

    def press(key, until):
        firefox.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()
        Wait(firefox, 30).until(lambda _: python(until))

    assert cli("export", "sokoban", "-o", "page.html").exit_code == 0
    firefox.navigate((tmp_path / "page.html").as_uri())
    loading = firefox.find_element(By.ID, "loading")
    Wait(firefox, 100).until(lambda _: loading.get_attribute("class"))
    assert loading.get_attribute("class") == "done", loading.text
    assert python("console.screen().panel.title") == "Sokoban"
    press(Keys.ENTER, until="console.screen().panel is None")
    press(Keys.ARROW_RIGHT, until="console.pages[-1].play.world.variables['moves'] == 1")
    colors = """const { width, height } = document.getElementById("screen");
    const { data } = document.getElementById("screen").getContext("2d").getImageData(0, 0, width, height);
    return new Set(new Uint32Array(data.buffer)).size;"""
    assert firefox.execute_script(colors, sandbox=None) > 50
    assert python("console.failed") is False
    assert firefox.execute_script("return navigator.onLine") is False
