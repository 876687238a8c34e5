"""Make and check the link that signs the host in."""

import secrets
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

HOST_LINK_MINUTES = 30


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="host link", sep=".")


def host_link() -> str:
    return reverse("host-link", args=[_signer().sign(secrets.token_hex(4))])


def is_fresh_host_key(key: str) -> bool:
    try:
        _signer().unsign(key, max_age=timedelta(minutes=HOST_LINK_MINUTES))
    except BadSignature:
        return False
    return True
