import json

from support.site_answers import native, one_of_each

from mines.cli.web.api import answers
from mines.cli.web.api.table import TASKS
from mines.cli.web.server.schema import model_of


def test_every_answer_has_exactly_its_published_type():
    questions = [*one_of_each(), ("check", {"rows": ["1??"], "mine_count": 1})]
    assert {name for name, _ in questions} == set(TASKS), "add the new one to one_of_each"
    for name, question in questions:
        answer = native(name, question)
        model = model_of(answers.Failure if "error" in answer else TASKS[name].answer, True)
        assert (
            model.model_validate_json(json.dumps(answer), strict=True).model_dump(mode="json")
            == answer
        )
