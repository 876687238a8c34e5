"""Recognise audio files, and serve them in parts."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import uploads
from campaigns.features.music.models import Recording
from campaigns.features.music.state import Music
from rules.refusal import Refusal

LONGEST_PART = 2 * 2**20
_OPENINGS = {
    "audio/aac": rb"\xff[\xf0\xf1\xf8\xf9]",
    "audio/mpeg": rb"ID3|\xff[\xe2-\xfd]",
    "audio/ogg": rb"OggS",
    "audio/wav": rb"RIFF....WAVE",
    "audio/flac": rb"fLaC",
    "audio/mp4": rb"....ftyp(M4A |M4B |mp4|iso|dash)",
    "audio/webm": rb"\x1a\x45\xdf\xa3",
}
_RANGE = re.compile(r"bytes=(\d{1,18})-(\d{0,18})|bytes=-(\d{1,18})")


def content_type_of(data: bytes) -> str:
    if len(data) > Music.TRACK_MEGABYTES * 2**20:
        raise Refusal(f"That is too large: the limit is {Music.TRACK_MEGABYTES} MB.")
    for content_type, opening in _OPENINGS.items():
        if re.match(opening, data, re.DOTALL):
            return content_type
    raise Refusal("That is not an audio file. Use MP3, M4A, AAC, Ogg, WAV, FLAC or WebM.")


def served(request: HttpRequest, campaign_id: str, track_id: str) -> HttpResponse:
    """Serve a track, or the part that was asked for. A Range that is not one plain span is ignored, as HTTP allows."""
    recording = get_object_or_404(Recording, campaign=campaign_id, id=track_id)
    size, start, end = recording.size, 0, recording.size
    # Naming an encoding keeps the compressing middleware off it.
    headers = {"Accept-Ranges": "bytes", "Content-Encoding": "identity", "Cache-Control": "private, max-age=86400"}
    if span := _RANGE.fullmatch(request.headers.get("Range", "")):
        first, last, from_end = span.groups()
        start = int(first) if first else max(size - int(from_end), 0)
        end = min(int(last) + 1 if last else size, size, start + LONGEST_PART)
        if start >= end:
            return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
    part = uploads.read_part(campaign_id, recording.upload, start, end)
    return HttpResponse(part, content_type=recording.content_type, status=206 if span else 200, headers=headers)
