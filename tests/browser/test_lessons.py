"""The course as a newcomer meets it, in real JupyterLab."""

from urllib.parse import urlparse

from playwright.sync_api import expect


def test_lab_opens_at_the_first_lesson_for_whoever_has_the_token(browser, server):
    page = browser.new_page()
    assert urlparse(server.url).hostname in ("localhost", "127.0.0.1")
    assert page.request.get(f"{server.url}api/contents").status == 403
    page.goto(f"{server.url}?token={server.token}")
    expect(page.get_by_role("heading", name="0. Start here")).to_be_visible()
    page.get_by_role("link", name="1. Classification").first.click()
    expect(page.get_by_role("heading", name="1. Classification")).to_be_visible()
    page.close()


def test_a_lesson_reads_well_unrun_and_its_widget_works_once_run(open_lesson):
    lesson = open_lesson(3)
    outputs = lesson.page.locator(".jp-Notebook")
    cell = lesson.cells.filter(has=lesson.page.locator(".cm-content", has_text="widgets.SplitExplorer")).first
    expect(cell.locator("img")).to_be_visible()
    expect(outputs.locator("mjx-container").first).to_be_visible()

    lesson.run_all()
    expect(cell).to_contain_text("a gain of 0.247")
    with lesson.changes(cell.locator(".dt-widget svg").first):
        cell.get_by_label("Split on").select_option("student")
    expect(cell).to_contain_text("a gain of 0.152")
