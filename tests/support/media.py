"""Pictures and sounds to upload."""

import wave
from io import BytesIO

from PIL import Image

from tests.support.client import expect


def saved(image, kind="PNG", **options):
    image.save(written := BytesIO(), kind, **options)
    return written.getvalue()


def picture(size=(64, 48), colour="teal"):
    return saved(Image.new("RGB", size, colour))


def sound(seconds=1):
    with wave.open(written := BytesIO(), "wb") as out:
        out.setparams((1, 1, 8000, 0, "NONE", ""))
        out.writeframes(bytes(128 + n % 20 for n in range(8000 * seconds)))
    return written.getvalue()


def try_uploading(seat, purpose, content, name="파일"):
    return seat.request("POST", f"{seat.api}/uploads", params={"purpose": purpose, "name": name}, content=content)


def upload(seat, purpose, content=None):
    content = content or (sound() if purpose == "music" else picture())
    return expect(201, try_uploading(seat, purpose, content)).json()["id"]


def can_fetch(seat, file):
    return {200: True, 404: False}[seat.request("GET", f"{seat.api}/uploads/{file}").status_code]
