from tests.fixtures.seats import MATCH_RULES, local_match, online_match, play_out


def test_a_whole_game_on_one_device(api, database_url):
    with local_match(api) as page:
        play_out(page)
    assert page.view["result"]["ending"] == "played"
    for format in "mat", "sgf", "json":
        assert api.get(f"/api/matches/{page.id}/export?format={format}").is_success


def test_online(api, another_browser, database_url):
    with online_match(api, another_browser(), length=1, rules=MATCH_RULES) as pages:
        play_out(*pages)
