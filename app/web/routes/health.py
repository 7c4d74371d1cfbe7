from fastapi import APIRouter
from sqlalchemy import select

from app.web.visit import Visiting

router = APIRouter()


@router.get("/healthz")
async def health(visit: Visiting) -> dict[str, str]:
    await visit.rooms.database.read(lambda connection: connection.scalar(select(1)))
    return {"status": "ok"}
