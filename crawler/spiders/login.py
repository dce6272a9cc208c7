"""Filling in an archive's login form."""

import re
from urllib.parse import parse_qsl, urlsplit

from form2request import form2request
from parsel import Selector
from scrapy import FormRequest
from scrapy.http import Response, TextResponse

from crawler.credentials import Credentials
from ml.messages import UserError

_TYPE = "translate(@type, 'ADEILMOPRSTWX', 'adeilmoprstwx')"
_PASSWORD = f"input[{_TYPE} = 'password']"
_TYPED = f"input[@name][not(@type) or contains(' text email tel ', concat(' ', {_TYPE}, ' '))]"
_TURKISH_CODE_PAGE = "cp1254"


def login_form(response: Response) -> Selector | None:
    """A form with more than one password is for choosing a new one."""
    if not isinstance(response, TextResponse) or response.selector.type not in ("html", "xml"):
        return None
    return next(iter(response.xpath(f"//form[count(.//{_PASSWORD}[@name]) = 1]")), None)


def names_login(page: Response, login_address: str) -> bool:
    """Whether a link or a script leads to the login page, as when a session has ended."""
    name = urlsplit(login_address).path.rstrip("/").rpartition("/")[2]
    return bool(name and re.search(rf"""["'/=]{re.escape(name)}["'/?#>]""", page.text, re.I))


def filled_in(page: Response, credentials: Credentials, login_address: str) -> FormRequest:
    """The form with its hidden fields, to be posted to the host of `login_address` alone."""
    form = login_form(page)
    names = form.xpath(f".//{_TYPED}[following::{_PASSWORD}]/@name").getall() if form else []
    if form is None or not names:
        raise UserError(
            "The login page has no form with a username and a password. Check its address."
        )
    assert isinstance(page, TextResponse)
    typed = {
        names[-1]: credentials.username,
        form.xpath(f".//{_PASSWORD}/@name").getall()[0]: credentials.password,
    }
    # By GET, the password would be in an address, and so in the archive's logs.
    sent = form2request(form, typed, method="POST", enctype="application/x-www-form-urlencoded")
    if not _is_as_safe(sent.url, login_address):
        raise UserError(
            "The login form would send the password to %(place)s, so it was not sent.",
            place=urlsplit(sent.url)._replace(path="", query="", fragment="").geturl(),
        )
    return FormRequest(
        sent.url,
        formdata=parse_qsl(sent.body.decode(), keep_blank_values=True),
        encoding=page.encoding if page.encoding == _TURKISH_CODE_PAGE else "utf-8",
        headers={"Referer": page.url},
        meta={
            # The other redirects, 307 and 308, would post the password again to wherever they lead.
            "redirect_http_codes": [301, 302, 303],
            # The server may just have closed a kept connection. More tries could lock the account.
            "max_retry_times": 1,
        },
    )


def _is_as_safe(address: str, login_address: str) -> bool:
    to, own = urlsplit(address), urlsplit(login_address)
    return (to.hostname, to.port) == (own.hostname, own.port) and to.scheme in (own.scheme, "https")
