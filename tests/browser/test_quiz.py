"""The quiz in real JupyterLab: safe to read before it is run, and workable without a mouse."""

from playwright.sync_api import expect


def test_the_quiz_shows_no_answers_unrun_and_works_from_the_keyboard(open_lesson):
    lesson = open_lesson(2, dark=True)
    cell = lesson.cells.filter(has_text="quiz(2)")
    expect(cell).to_contain_text("About 10 bits")
    expect(cell).not_to_contain_text("without asking")

    lesson.run_all()
    card = cell.locator(".dt-quiz > .widget-vbox").first
    card.get_by_role("button").first.press("Space")
    expect(card).to_contain_text("Not (a)")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        lesson.page.keyboard.press(key)
    expect(card).to_contain_text("You know the class without asking")
    expect(cell).to_contain_text("Answered 1 of 6. Right at the first try: 0.")
