"""Named analyses, and files as their chapters."""

from merels._app.study import studies
from tests.server.harness import code, ok

STUDIES = "/api/page/studies"
FILE = """[Event "Forks"]

1. d2 {first} d6 *

[Event "Mills <b>"]
[Variant "liuziqi"]

1. b1-b2 *

[White "Ann"]
[Black "李"]

1. a1 1-0

1. a1 a1 *
"""


def opened(player, text, name="lessons"):
    return ok(player.post(f"{STUDIES}/open", params={"name": name}, content=text))


def names(study):
    return study["name"], [one["title"] for one in study["chapters"]]


def test_a_files_games_become_the_chapters_of_one_study_once(each_site):
    player = each_site.visitor()
    study = opened(player, FILE)
    assert names(study) == ("lessons", ["Forks", "Mills <b>", "Ann – 李"])
    assert ([one["game"] for one in study["problems"]], player.games()) == ([4], [])
    key = study["chapters"][0]["key"]
    base = ok(player.get(f"/api/page/notes/{key}"))["record"]
    ok(player.put(f"/api/page/notes/{key}", json={"base": base, "record": base | {"moves": []}}))
    assert opened(player, FILE, "again") == study
    (listed,) = ok(player.get("/api/page/notes"))["notes"]
    assert [listed[name] for name in ("key", "name", "chapters", "plies")] == [key, "lessons", 3, 0]
    assert code(each_site.visitor().get(f"{STUDIES}/{key}")) == "not-found"


def test_an_event_that_all_games_share_names_the_study(site):
    text = '[Event "Club"]\n[White "Ann"]\n\n1. d2 *\n\n[Event "Club"]\n\n1. a1 *\n'
    assert names(opened(site.visitor(), text)) == ("Club", ["Ann", ""])


def test_a_study_is_begun_extended_renamed_carried_elsewhere_and_deleted(site, monkeypatch):
    player, new = site.visitor(), {"name": "One", "title": "", "record": {"moves": ["d2"]}}
    first, other = (ok(player.post(STUDIES, json=new))["key"] for _ in range(2))
    second = ok(player.post(STUDIES, json=new | {"title": "B", "beside": first}))["key"]
    ok(player.put(f"{STUDIES}/{first}", json={"name": 'Two "quoted"', "title": "A"}))
    whole = ('Two "quoted"', ["A", "B"])
    assert names(ok(player.get(f"{STUDIES}/{second}"))) == whole
    assert names(opened(site.visitor(), player.get(f"{STUDIES}/{first}/export").text)) == whole
    for out, back in [
        ("/api/v1/me/export", "/api/v1/me/restore"),
        ("/api/page/records/export", "/api/page/records/import"),
    ]:
        elsewhere = site.visitor()
        ok(elsewhere.post(back, content=player.get(out).content))
        assert names(ok(elsewhere.get(f"{STUDIES}/{first}"))) == whole
    assert code(player.post(STUDIES, json=new | {"name": " "})) == "bad-request"
    monkeypatch.setattr(studies, "MOST_CHAPTERS", 2)
    assert code(player.post(STUDIES, json=new | {"beside": first})) == "too-many-chapters"
    ok(player.delete(f"{STUDIES}/{second}"))
    assert [one["key"] for one in ok(player.get("/api/page/notes"))["notes"]] == [other]
