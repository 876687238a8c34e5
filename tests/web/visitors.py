"""A campaign seen through Django's test client, by a GM, two players, a spectator and a stranger."""

import re

from asgiref.sync import async_to_sync
from django.test import Client

from campaigns import seating
from campaigns.models import Campaign
from campaigns.table.engine.seat import Ticket
from campaigns.table.store import loading
from nightlongs.base.accounts.links import host_link
from rules.play.commands.characters import ClaimReadyMade


def browser():
    return Client(headers={"accept": "text/html"})


class Visitors:
    def __init__(self):
        self.gm, self.stranger = browser(), browser()
        self.gm.get(host_link())
        self.table = self.gm.post("/", {"name": "Night Train"}).url
        self.id = self.table.split("/")[2]
        self.ana, self.ben, self.sam = self.join("Ana"), self.join("Ben"), self.join("Sam", watch="")
        self.perform("Ana", ClaimReadyMade("Mika Storm"))
        self.mika = self.member("Mika Storm").id

    @property
    def invite(self):
        return f"/j/{Campaign.objects.get(id=self.id).invite_code}"

    @property
    def state(self):
        return loading.load_state(self.id)[0]

    def join(self, name, **fields):
        client = browser()
        assert client.post(self.invite, {"name": name, **fields}).url == self.table
        return client

    def seat(self, name):
        return next(seat for seat in self.state.seats.values() if seat.name == name)

    def member(self, name):
        return next(member for member in self.state.game.cast.values() if member.name == name)

    def perform(self, name, command):
        seating.perform(self.id, Ticket(self.seat(name).id), command)

    def sits_as(self, client):
        """The name of the seat that the browser has, if any."""
        page = client.get(f"{self.table}page")
        return self.state.seats[page.text.split("-")[0]].name if page.status_code == 200 else None


def link_in(response):
    return re.search(r'readonly value="http://testserver([^"]+)"', response.text)[1]


def body_of(response):
    async def whole():
        return b"".join([part async for part in response.streaming_content])

    assert response.status_code == 200
    return async_to_sync(whole)()
