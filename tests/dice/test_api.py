import pytest


def roll(server, expression, language="ko", **fields):
    body = {"expression": expression, **fields}
    return server.http.post("/api/v1/roll", json=body, headers={"Accept-Language": language})


def test_a_roll_needs_no_room(server):
    assert roll(server, "S2d6+1>=9 기습", dice=[5, 3]).json() == {
        "text": "(2D6+1>=9) ＞ 8[5,3]+1 ＞ 9 ＞ 성공",
        "value": 9,
        "success": True,
        "critical": False,
        "fumble": False,
        "secret": True,
        "comment": "기습",
    }
    assert 3 <= roll(server, "3d6").json()["value"] <= 18


def test_the_game_chooses_the_bare_die_and_the_reader_the_language(server):
    assert roll(server, "1D>=10", "en", dice=[9], game="buddy").json()["text"] == "(1D10>=10) ＞ 9 ＞ Failure"


@pytest.mark.parametrize(
    ("expression", "fields", "named"),
    [
        ("2d6+근력", {}, "5번째 글자 ‘근력’"),
        ("안녕하세요", {}, "1번째 글자"),
        ("2r6>=1", {}, "끝나지 않아요"),
        ("", {}, "주사위 식"),
        ("1d6", {"dice": [7]}, "7이 나올 수 없어요"),
        ("1d6", {"dice": [1, 2]}, "1개만"),
        ("1d6", {"game": "chess"}, "chess"),
    ],
)
def test_a_refusal_names_its_cause(server, expression, fields, named):
    reply = roll(server, expression, **fields)
    assert reply.status_code == 422
    assert named in reply.json()["message"]
