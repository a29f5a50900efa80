"""The analysis board's questions, as jobs."""

import pytest

from barpoint.evaluation import RolloutSettings
from barpoint.formats import read_id
from barpoint.services import examinations
from barpoint.services.jobs import kinds
from barpoint.services.jobs.kinds import examination
from tests.fixtures.jobs import HeldEvaluator, job_in_state

PATH = "/api/analysis/examinations"
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
RACE = "XGID=---BB--A----------a--bb---:0:0:1:00:0:0:0:0:10"
ROLLOUT = {"type": "rollout", "plays": ["8/5 6/5", "24/20"], "games": 12}


@pytest.fixture
def evaluator():
    held = HeldEvaluator()
    yield held
    held.release()


@pytest.fixture
def load_engine(evaluator):
    return lambda on_compiling: evaluator


def post(api, question, position=OPENING):
    return api.post(PATH, json={"position": position, "question": question})


def ask(api, question, position=OPENING):
    reply = post(api, question, position)
    assert reply.status_code == 200, reply.text
    return reply.json()["job"]


def found(api, job):
    job_in_state(api, job, "done")
    return api.get(f"{PATH}/{job['id']}").json()["found"]


def listed(api, position=OPENING):
    return [each["job"]["id"] for each in api.get(PATH, params={"id": position}).json()]


def test_a_search_says_how_it_was_made_and_is_found_again_by_its_position(api):
    question = {"type": "search", "plies": 4, "judge": "large", "plays": ["6/2"]}
    job = ask(api, question)
    lines = found(api, job)["verdict"]["lines"]
    assert (lines[0]["name"], lines[0]["plies"], lines[0]["judge"]) == ("8/5 6/5", 4, "large")
    assert "6/2" in [line["name"] for line in lines]
    assert ask(api, question)["id"] == job["id"]
    assert listed(api) == listed(api, OPENING.replace(":31:", ":13:")) == [job["id"]]
    assert listed(api, RACE) == []


def test_another_networks_answer_is_neither_listed_nor_given_again(api, evaluator):
    old = ask(api, ROLLOUT)
    found(api, old)
    evaluator.network_id = "newer"
    assert listed(api) == []
    new = ask(api, ROLLOUT)
    found(api, new)
    assert listed(api) == [ask(api, ROLLOUT)["id"]] == [new["id"]] != [old["id"]]


def test_a_cancelled_table_keeps_its_cells_and_goes_on_from_them(api, evaluator, monkeypatch):
    monkeypatch.setattr(kinds, "SLICE_SECONDS", 0)
    evaluator.hold(after=4)
    question = {"type": "scores", "length": 3}
    job = ask(api, question)
    evaluator.wait_until_stopped()
    assert api.post(f"/api/jobs/{job['id']}/cancel").json()["progress"] == 4 / 15
    assert len(api.get(f"{PATH}/{job['id']}").json()["found"]["cells"]) == 4
    evaluator.release()
    cells = found(api, ask(api, question))["cells"]
    assert len({cell["position"] for cell in cells}) == len(cells) == 15
    assert len(evaluator.ranked) == 15 + 1


def test_a_new_table_stops_the_last_one_but_rollouts_queue_up_to_a_limit(api, evaluator):
    evaluator.hold()
    first = ask(api, {"type": "scores", "length": 2})
    evaluator.wait_until_stopped()
    ask(api, {"type": "scores", "length": 3})
    job_in_state(api, first, "cancelled")
    most = examinations.MOST_ROLLOUTS_UNDER_WAY
    rollouts = [ask(api, ROLLOUT | {"seed": seed}) for seed in range(most)]
    assert "5 rollouts under way" in post(api, ROLLOUT | {"seed": most}).json()["message"]
    assert {job["id"] for job in rollouts} < set(listed(api, RACE))
    evaluator.release()
    assert [line["games"] for line in found(api, rollouts[-1])["verdict"]["lines"]] == [12, 12]


def test_only_the_latest_of_each_type_are_kept(api, monkeypatch):
    monkeypatch.setattr(examinations, "MOST_KEPT", 2)
    jobs = []
    for question in [ROLLOUT, *({"type": "search", "plies": plies} for plies in range(3))]:
        jobs.append(job := ask(api, question))
        found(api, job)
    assert listed(api) == [jobs[0]["id"], jobs[2]["id"], jobs[3]["id"]]


def test_what_cannot_be_answered_is_refused_with_the_cause(api):
    for position, question, cause in [
        (OPENING, {"type": "search", "plies": 5}, "plies"),
        (OPENING, {"type": "scores", "length": 26}, "length"),
        (OPENING, ROLLOUT | {"games": 5185}, "games"),
        (OPENING, {"type": "dice"}, "Name the plays"),
        (OPENING, {"type": "dice", "plays": ["24/13"]}, "that distance"),
        (RACE, ROLLOUT, "not been rolled"),
        ("nonsense", {"type": "search"}, "not a position"),
        ("XGID=---BBBB-B--------b-bbbb---:1:-1:1:B:0:0:2:0:10", {"type": "search"}, "beaver"),
    ]:
        reply = post(api, question, position)
        assert reply.is_client_error
        assert cause in reply.json()["message"]
    assert listed(api) == []


def test_the_match_equity_table_and_the_maps_of_a_cube(api):
    table = api.get("/api/analysis/match-equities", params={"length": 3}).json()
    assert table["chances"][0] == [1 / 2, 2 / 3, 3 / 4]
    maps = found(api, ask(api, {"type": "dice"}, RACE))["maps"]
    assert [(m["name"], len(m["rolls"])) for m in maps] == [("no_double", 21), ("double_take", 21)]


@pytest.mark.parametrize(
    "settings", [{"games": 14, "seed": 3}, {"games": 432, "target_error": 0.5}]
)
def test_a_rollout_in_slices_is_the_engines_own(engine, monkeypatch, settings):
    monkeypatch.setattr(kinds, "SLICE_SECONDS", 0)
    arguments = {"position": RACE, "question": {"type": "rollout", **settings}}
    step = kinds.Step(0.0, {})
    while step.progress is not None:
        step = examination._work(arguments, step.notes, lambda: engine)
    whole = engine.roll_out_cube(read_id(RACE), RolloutSettings(**settings))
    line = step.notes["found"]["verdict"]["lines"][1]
    assert (line["equity"], line["standard_error"], line["games"]) == (
        whole.decision.double_take,
        whole.double_take_error,
        min(settings["games"], 216),
    )
