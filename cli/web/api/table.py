"""Every question that can be asked, of `mines serve` and of the static site alike.

A new one is a line here, and a function of the same name in `tasks.py`.
"""

from typing import NamedTuple

from mines.cli.web.api import answers, questions
from mines.solvers.checking.crosscheck import CrossCheck
from mines.solvers.training.drill import Marking
from mines.solvers.training.tips import Help

LONG = 6  # times the usual seconds, for a task that is many counts


class Task(NamedTuple):
    question: type[questions.Question]
    answer: type  # its docstring describes the task in /api/openapi.json
    time_factor: int = 1

    @property
    def takes_file(self) -> bool:
        return issubclass(self.question, questions.FileQuestion)

    @property
    def most_bytes(self) -> int:
        return questions.MAX_FILE_BYTES if self.takes_file else questions.MAX_JSON_BYTES


TASKS = {
    "identify": Task(questions.FileQuestion, answers.Identity),
    "read": Task(questions.ReadingQuestion, answers.Reading, LONG),
    "boards": Task(questions.ReadingQuestion, answers.Boards, LONG),
    "analyze": Task(questions.AnalysisQuestion, answers.Analysis),
    "model": Task(questions.FlagsQuestion, answers.Model),
    "hint": Task(questions.HintQuestion, answers.Hint),
    "advise": Task(questions.AdviceQuestion, answers.Advice),
    "check": Task(questions.CountQuestion, CrossCheck, LONG),
    "choose": Task(questions.ChoiceQuestion, answers.Choice),
    "deal": Task(questions.DealQuestion, answers.Deal, LONG),
    "rate": Task(questions.RatingQuestion, answers.Rating, LONG),
    "review": Task(questions.ReviewQuestion, answers.Review, LONG),
    "habits": Task(questions.HabitsQuestion, answers.HabitSummary),
    "drills": Task(questions.DrillsQuestion, answers.Drills, LONG),
    "answer": Task(questions.AnswerQuestion, Marking),
    "help": Task(questions.CountQuestion, Help),
    "efficient": Task(questions.CountQuestion, answers.EfficientClicks),
}
