"""Collections of positions, and positions as files."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from barpoint.formats import read_id
from barpoint.server import cards
from barpoint.server.dependencies import App, Id, Language, Player
from barpoint.server.protocol.study import (
    Annotation,
    CollectionName,
    CollectionView,
    KeptPosition,
    NewCollection,
    NewPosition,
    Positions,
)
from barpoint.server.study_views import kept_view, positions_view, search_for
from barpoint.services.collections import MOST_POSITIONS, Collection
from barpoint.services.search import Found

router = APIRouter(tags=["study"])


@router.get("/collections")
async def list_collections(app: App, player: Player) -> list[CollectionView]:
    """Newest first."""
    return list(map(_view, await app.collections.owned(player)))


@router.post("/collections", status_code=201)
async def create_collection(new: NewCollection, app: App, player: Player) -> CollectionView:
    found: list[Found] = []
    if new.search:
        _, found = await app.search.find(*search_for(player, new.search), 0, MOST_POSITIONS)
    return _view(await app.collections.create(player, new.name, found))


@router.get("/collections/{collection_id}")
async def get_collection(collection_id: Id, app: App, player: Player) -> Positions:
    collection, positions = await app.collections.open(player, collection_id)
    return await asyncio.to_thread(positions_view, collection.name, positions)


@router.put("/collections/{collection_id}", status_code=204)
async def rename_collection(
    collection_id: Id, body: CollectionName, app: App, player: Player
) -> None:
    await app.collections.rename(player, collection_id, body.name)


@router.delete("/collections/{collection_id}", status_code=204)
async def delete_collection(collection_id: Id, app: App, player: Player) -> None:
    """With its positions, and the links to it and to them."""
    await app.collections.remove(player, collection_id)


@router.get("/collections/{collection_id}/export", response_class=Response)
async def export_collection(
    collection_id: Id, format: Literal["xgid", "anki"], app: App, player: Player, language: Language
) -> Response:
    """Text: an XGID on each line, or notes for Anki's File, Import."""
    if format == "xgid":
        _, positions = await app.collections.open(player, collection_id)
        text = "".join(f"{position.kept.xgid}\n" for position in positions)
    else:
        collection, positions = await app.collections.with_answers(player, collection_id)
        text = await asyncio.to_thread(cards.deck, collection.name, positions, language)
    return _file(text, "text/plain", f"barpoint-{format}.txt")


@router.post("/collections/{collection_id}/positions")
async def save_position(
    collection_id: Id, new: NewPosition, app: App, player: Player
) -> KeptPosition:
    """A position that the collection has already gains the note and the tags."""
    given = new.position
    position = given if isinstance(given, str) else (given.review, given.at)
    return kept_view(
        await app.collections.save(player, collection_id, position, new.note, new.tags)
    )


@router.put("/positions/{position_id}", status_code=204)
async def annotate_position(position_id: Id, body: Annotation, app: App, player: Player) -> None:
    await app.collections.annotate(player, position_id, body.note, body.tags)


@router.delete("/positions/{position_id}", status_code=204)
async def remove_position(position_id: Id, app: App, player: Player) -> None:
    await app.collections.remove_position(player, position_id)


@router.get("/diagram", response_class=Response)
async def draw_position(
    text: Annotated[str, Query(alias="id", max_length=2000)], language: Language
) -> Response:
    """An XGID or a GNU ID as an SVG picture."""
    return _file(cards.diagram(read_id(text), language), "image/svg+xml", "barpoint-position.svg")


def _view(collection: Collection) -> CollectionView:
    return CollectionView(id=collection.id, name=collection.name, size=collection.size)


def _file(text: str, media_type: str, name: str) -> Response:
    return Response(
        text, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )
