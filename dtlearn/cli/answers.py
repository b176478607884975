"""Print the answers to the quizzes, with the reason for every option."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="a lesson's number (default: all of them)")


def run(arguments: argparse.Namespace) -> None:
    from dtlearn.exercises import lessons, quiz_answers

    keys = [(quiz_answers(lesson), int(lesson)) for lesson in arguments.lessons or lessons()]
    print("\n\n".join(f"Lesson {lesson}\n{'=' * 9}\n\n{key}" for key, lesson in keys))
