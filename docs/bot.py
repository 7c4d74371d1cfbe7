"""A judge for a table that is one short: it gives 2 to any gag under 20 characters, and 1 to the rest.

python docs/bot.py INVITE_URL
"""

import json
import sys
import uuid

import httpx
from websockets.sync.client import connect

server, _, invitation = sys.argv[1].partition("/join/")
room, invite = invitation.split("/")
api = f"{server}/api/v1/rooms/{room}"

seat = httpx.post(f"{api}/seats", json={"invite": invite, "name": "심사위원 봇"}).json()
if "token" not in seat:
    sys.exit(seat["message"])
headers = {"Authorization": f"Bearer {seat['token']}"}

with connect(f"{api.replace('http', 'ws', 1)}/stream?after=0", additional_headers=headers) as stream:
    for frame in stream:
        if not any(event["type"] == "gag.performed" for event in json.loads(frame)["events"]):
            continue
        view = httpx.get(api, headers=headers).json()
        for prompt in (prompt for prompt in view["prompts"] if prompt["type"] == "gag.score"):
            points = 2 if len(view["table"]["vote"]["text"]) < 20 else 1
            command = {"id": str(uuid.uuid4()), "type": "gag.score", "prompt": prompt["id"], "points": points}
            httpx.post(f"{api}/commands", headers=headers, json=command)
