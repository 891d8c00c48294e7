"""Style sheets, scripts and the card faces. An address holds its file's hash, so caches keep it."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from litestar import Response, get
from litestar.params import PathParameter

from meldhall_api.drawings import cards
from meldhall_engine.refusals import NotFound

_FOLDER = Path(__file__).parents[1] / "static"
# Not from `mimetypes`, which on Windows believes the registry.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def _static_files() -> dict[str, bytes]:
    kept = (path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in kept}
    return files | {"cards.svg": cards.sprite().encode()}


@cache
def asset_url(name: str) -> str:
    """The address of a static file, which changes whenever the file does."""
    return f"/static/{name}?{sha256(_static_files()[name]).hexdigest()[:10]}"


@get("/static/{name:path}", token="unused", public=True)
async def static_file(name: Annotated[str, PathParameter()]) -> Response[bytes]:
    content = _static_files().get(name.lstrip("/"))
    if content is None:
        raise NotFound("unknown_file", "There is no such file.")
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(content, media_type=_TYPES[Path(name).suffix], headers=headers)
