"""The username and password of a clipping archive."""

import json
import re
from base64 import urlsafe_b64encode
from dataclasses import dataclass
from typing import Self

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from ml.messages import UserError

_HIDDEN = "•••"


@dataclass(frozen=True, repr=False)
class Credentials:
    username: str
    password: str

    def sealed(self) -> str:
        """Encrypted by the installation's key, so that a copy of the database gives nothing."""
        return _cipher().encrypt(json.dumps([self.username, self.password]).encode()).decode()

    @classmethod
    def unsealed(cls, sealed: str) -> Self:
        try:
            return cls(*json.loads(_cipher().decrypt(sealed)))
        except InvalidToken:
            raise UserError(
                "The stored login can't be read with this installation's key. "
                "Enter the username and the password again."
            ) from None

    def hidden_in(self, text: str) -> str:
        """An archive may echo them, in the address of an error page for example."""
        return re.sub(_any_spelling(self.password, self.username), _HIDDEN, text)

    def masked_in(self, article: str) -> str:
        """A vendor may print the account on a clipping. One that could be a word has to stay."""
        for secret in (self.password, self.username):
            if not secret.isalpha():
                article = re.sub(rf"(?<!\w){_any_spelling(secret)}(?!\w)", _HIDDEN, article)
        return article

    def is_one(self, text: str) -> bool:
        return bool(re.fullmatch(_any_spelling(self.password, self.username), text))


def _any_spelling(*secrets: str) -> str:
    """A pattern for them in any case, also as an address writes them."""

    def letter(char: str) -> str:
        codes = filter(None, (char.encode(name, "ignore") for name in ("utf-8", "cp1254")))
        escaped = dict.fromkeys(f"%{code.hex('%')}" for code in codes)
        return f"(?:{'|'.join(escaped)}|{'[ +]' if char == ' ' else re.escape(char)})"

    longest_first = sorted(secrets, key=len, reverse=True)
    return f"(?i:{'|'.join(''.join(map(letter, secret)) for secret in longest_first)})"


def _cipher() -> Fernet:
    key = salted_hmac(__name__, "archive logins", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))
