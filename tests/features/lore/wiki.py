"""Driving a campaign's lore through its views."""

import json
import re
import zipfile
from io import BytesIO

from PIL import Image

from campaigns.features.lore.models import Page
from campaigns.features.lore.text.hidden import parts
from tests.web.visitors import body_of


def picture(colour="red"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


class Wiki:
    def __init__(self, at, table=None):
        self.at, self.root = at, f"{table or at.table}lore/"

    def get(self, who, path="", **query):
        return getattr(self.at, who).get(self.root + path, query)

    def post(self, who, path, **fields):
        return getattr(self.at, who).post(self.root + path, fields)

    def write(self, who, title, body, **fields):
        response = self.post(who, "new", title=title, body=body, **fields)
        return json.loads(response["HX-Trigger"])["lore-saved"]["address"]

    def edit(self, who, page, was_body, body, **fields):
        title = Page.objects.get(id=page).title
        return self.post(
            who, f"{page}/edit", **{"was_title": title, "title": title} | fields, was_body=was_body, body=body
        )

    def share(self, page, *readers, secret=None):
        found = [part.secret for part in parts(Page.objects.get(id=page).body) if part.secret]
        chosen = ["*" if each == "*" else self.at.seat(each).id for each in readers]
        response = self.post("gm", f"{page}/share", readers=chosen, secret="" if secret is None else found[secret])
        assert response.status_code == 204

    def found(self, who, words):
        return re.findall(r"<strong>(.*?)</strong>", self.get(who, q=words).text)

    def bring_in(self, files):
        return self.at.gm.post(f"{self.root}import", zipped(files), content_type="application/zip")

    def exported(self, who="gm"):
        with zipfile.ZipFile(BytesIO(body_of(self.get(who, "export")))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
