"""A clipping archive for the tests to serve."""

import io
import secrets
from datetime import timedelta

from django.utils import timezone
from PIL import Image

from crawler.credentials import Credentials
from crawler.models import Source
from tests.sites import Reply, moved

TODAY = timezone.localdate()
LONG_AGO = TODAY - timedelta(12)
USERNAME, PASSWORD = "vakif-izleme", "çok gizli & 7"


def describe(site, **fields):
    usual = {
        "name": "Arşiv",
        "list_address": site.address("/{date}"),
        "first_day": LONG_AGO,
        "delay": 0,
        "clipping_links": "a.k",
        "next_link": "a.next",
        "text_selector": ".text",
        "title_selector": "h1",
        "outlet_selector": ".outlet",
        "page_selector": ".page",
        "scan_selector": "img",
    }
    return Source.objects.create(**usual | fields)


def listing(*addresses, then=""):
    links = "".join(f'<a class="k" href="{address}">k</a>' for address in addresses)
    return f"<p>{links}</p>" + (f'<a class="next" href="{then}">next</a>' if then else "")


def clipping(text, extra=""):
    return f'<html><h1>Başlık</h1>{extra}<div class="text">{text}</div></html>'


def numbered(count, day=TODAY):
    """A day's list with its clippings."""
    pages = {
        f"/{day}/{n}": clipping(f"Pazar yerinde {day} günü {n} tezgâh açıldı.")
        for n in range(count)
    }
    return {f"/{day}": listing(*pages), **pages}


def picture(kind):
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, kind)
    return file.getvalue()


class Gate:
    """Puts a site's pages behind a login, whose sessions last for so many pages."""

    def __init__(self, site, lasts=1000, turns_away=None, action="/giris"):
        self.lasts, self.action = lasts, action
        self.turns_away = turns_away or moved("/giris")
        self.logins, self.token, self.sessions = 0, None, {}
        site.pages = {path: self._guarded(page) for path, page in site.pages.items()}
        site.pages |= {"/giris": self._login, "/": "<p>Hoş geldiniz</p>"}
        self.fields = {
            "login_address": site.address("/giris"),
            "sealed_login": Credentials(USERNAME, PASSWORD).sealed(),
        }

    def form(self, visit=None):
        self.token = secrets.token_hex(4)
        return (
            '<form action="/ara"><input name="q"></form>'
            f'<form method="post" action="{self.action}">'
            f'<input type="hidden" name="csrf" value="{self.token}"><input name="kullanici">'
            '<input type="PASSWORD" name="sifre"><input type="submit" name="gir" value="Giriş">'
            "</form>"
        )

    def _login(self, visit):
        if visit.command == "GET":
            page = self.form()
            return Reply(body=page, headers={"Set-Cookie": f"csrf={self.token}"})
        wanted = {"csrf": self.token, "kullanici": USERNAME, "sifre": PASSWORD, "gir": "Giriş"}
        if visit.form != wanted or self.token not in visit.headers["Cookie"]:
            return self.form()
        self.logins += 1
        self.sessions = {f"oturum={self.logins}": self.lasts}
        return moved("/", **{"Set-Cookie": f"oturum={self.logins}"})

    def _guarded(self, page):
        def guarded(visit):
            for cookie in (visit.headers["Cookie"] or "").split("; "):
                if self.sessions.get(cookie):
                    self.sessions[cookie] -= 1
                    return page
            return self.turns_away

        return guarded
