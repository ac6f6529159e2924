"""The JSON that the API answers with."""

from datetime import datetime
from typing import Any, Generic, Literal, Self, TypeVar
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse
from pydantic import BaseModel, Field

from synthesis.stickers import sticker_words
from toonsite.api.errors import CODES, ApiError
from toonsite.jobs.models import Status
from toonsite.photos import models as photos
from toonsite.studio import models as studio

Item = TypeVar("Item")


class Error(BaseModel):
    code: str = Field(description="It never changes, so a program can act on it.", json_schema_extra={"enum": [*CODES]})
    message: str = Field(description="The cause and the remedy, in words that can be shown to a user.")


class Items(BaseModel, Generic[Item]):
    items: list[Item]


class Page(Items[Item], Generic[Item]):
    next: str | None = Field(description="The address of the next page, or null on the last.")


class Credit(BaseModel):
    artist: str = Field(description="Whose drawings the style was learned from.")
    work: str = ""
    address: str = Field("", description="That of the work.")
    licence: str
    licence_address: str


class Photo(BaseModel):
    id: UUID
    url: str
    uploaded_at: datetime

    @classmethod
    def of(cls, photo: photos.Photo, request: HttpRequest) -> Self:
        return cls(id=photo.id, url=_address(request, "photo", photo.id), uploaded_at=photo.uploaded_at)


class Face(BaseModel):
    number: int = Field(description="For the option face.")
    box: list[float] = Field(description="Left, top, right and bottom, as shares of the photo's width and height.")


class Job(BaseModel):
    id: UUID
    url: str = Field(description="The address to poll.")
    photo_id: UUID | None = Field(description="Null once the photo has been deleted.")
    status: Literal["queued", "running", "done", "failed"]
    error: Error | None = Field(description="Why it failed, or null.")
    file_url: str | None = Field(description="The address of the file, or null until it is done.")
    options: dict[str, Any] = Field(description="The style, and each option that is not at its default.")
    credits: list[Credit] = Field(description="Show these with the picture where their licence asks for it.")
    requested_at: datetime

    @staticmethod
    def fields_of(job: studio.Drawing | studio.Pack, name: str, request: HttpRequest) -> dict[str, Any]:
        error = ApiError.from_failure(job.failure) if job.status == Status.FAILED else None
        return {
            **{field: getattr(job, field) for field in ("id", "photo_id", "options", "credits", "requested_at")},
            "url": _address(request, name, job.id),
            "status": str(job.status),
            "error": error and Error(code=error.code, message=error.message),
            "file_url": _address(request, f"{name}_file", job.id) if job.is_done else None,
        }


class Drawing(Job):
    @classmethod
    def of(cls, drawing: studio.Drawing, request: HttpRequest) -> Self:
        return cls(**cls.fields_of(drawing, "drawing", request))


class Pack(Job):
    words: dict[str, str] = Field(description="The words of each sticker, by its name.")
    contents: list[str] = Field(description="The names of the files in the ZIP.")

    @classmethod
    def of(cls, pack: studio.Pack, request: HttpRequest) -> Self:
        return cls(**cls.fields_of(pack, "pack", request), words=sticker_words(pack.words), contents=pack.contents)


class Choice(BaseModel):
    name: str = Field(description="The value of the option.")
    title: str = Field(description="For people.")


class Style(Choice):
    expressions: list[str] = Field(description="Those that it can show in its own shapes.")
    backdrops: list[str] = Field(description="The default first. Empty if it has only one.")
    is_drafted: bool = Field(description="Whether it takes shapes and a body, and can make a sticker pack.")
    lends_shapes: bool = Field(description="Whether its name can be given as shapes.")
    is_flat: bool = Field(description="Whether it can be an SVG.")
    credits: list[Credit]


def _address(request: HttpRequest, name: str, key: UUID) -> str:
    return request.build_absolute_uri(reverse(f"api:{name}", args=[key]))
