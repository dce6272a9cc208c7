"""Which outlet a name means, however it is spelt."""

import re
from collections.abc import Iterable, Sequence

from django.db import transaction

from crawler.models import Outlet, Scope, Spelling
from crawler.records import Incoming
from ml.text import ascii_fold

_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?([\w-]+)\.(?:com|net|org|gen|web|tr)(?:\.tr)?/?")
_NOT_THE_NAME = re.compile(r"(?<=\w)\W*gazetesi\W*$|[\W_]")
_LONGEST_NAME = 200


def outlet_key(name: str) -> str:
    """The same for "Yeni Gün", "YENIGUN GAZETESİ" and "www.yenigun.com.tr"."""
    plain, bracket, place = ascii_fold(name).partition(" (")
    if address := _ADDRESS.fullmatch(plain):
        plain = address[1]
    return _NOT_THE_NAME.sub("", f"{_NOT_THE_NAME.sub('', plain)}{bracket}{place}")


def outlets_of(records: Sequence[Incoming]) -> list[Outlet | None]:
    """Each record's outlet. New ones are made, and learn their scope and city from the records."""
    named = [(record.outlet, record.scope or "", record.city) for record in records]
    directory = _Directory({name for name, _, _ in named})
    found = {key: directory.find(*key) for key in dict.fromkeys(named)}
    return [found[key] for key in named]


def outlet_named(name: str) -> Outlet | None:
    return _Directory({name}).known.get(outlet_key(name))


def spellings_of(outlets: Iterable[Outlet]) -> dict[Outlet, list[str]]:
    """The keys of each outlet, its own first."""
    spellings = {outlet: [outlet.key] for outlet in outlets}
    for spelling in Spelling.objects.filter(outlet__in=spellings).select_related("outlet"):
        spellings[spelling.outlet].append(spelling.key)
    return spellings


def remember_name(outlet: Outlet) -> None:
    """After a change of name, both the old and the new one mean this outlet."""
    if (key := outlet_key(outlet.name)) != outlet.key:
        Spelling.objects.get_or_create(key=key, defaults={"outlet": outlet, "name": outlet.name})


def remember_city(outlet: Outlet, city: str) -> None:
    """Records that still name the city which it had are not taken for a namesake's."""
    if not city or outlet_key(city) == outlet_key(outlet.city):
        return
    for name in [outlet.name, *outlet.spellings.values_list("name", flat=True), outlet.key]:
        placed = _placed(name, city)
        if not outlet_key(name).endswith(outlet_key(city)) and not outlet_named(placed):
            Spelling.objects.create(key=outlet_key(placed), name=placed, outlet=outlet)


@transaction.atomic
def merge(outlet: Outlet, into: Outlet) -> None:
    """Move all that an outlet has to another, for which its name stands from now on."""
    for link in Outlet._meta.related_objects:
        rows = link.field.model._default_manager.filter(**{link.field.name: outlet})
        rows.update(**{link.field.name: into})
    Spelling.objects.create(key=outlet.key, name=outlet.name, outlet=into)
    _fill_in(into, outlet.scope, outlet.city)
    remember_city(into, outlet.city)
    outlet.delete()


class _Directory:
    def __init__(self, names: Iterable[str]) -> None:
        self.known: dict[str, Outlet] = {}
        self._load({outlet_key(name) for name in names})

    def find(self, name: str, scope: str, city: str) -> Outlet | None:
        if not (key := outlet_key(name)):
            return None
        outlet = self._named(name, scope, city)
        if _is_namesake(outlet, scope, city) and not key.endswith(outlet_key(city)):
            outlet = self._named(_placed(name, city), scope, city)
        _fill_in(outlet, scope, city)
        return outlet

    def _named(self, name: str, scope: str, city: str) -> Outlet:
        if (key := outlet_key(name)) not in self.known:
            self._load({key})
        if key not in self.known:
            details = {"name": name, "scope": scope, "city": city}
            self.known[key], _ = Outlet.objects.get_or_create(key=key, defaults=details)
        return self.known[key]

    def _load(self, keys: set[str]) -> None:
        others = Spelling.objects.select_related("outlet").in_bulk(keys, field_name="key")
        self.known |= {key: spelling.outlet for key, spelling in others.items()}
        self.known |= Outlet.objects.in_bulk(keys, field_name="key")


def _placed(name: str, city: str) -> str:
    return f"{name[: _LONGEST_NAME - len(city) - 3]} ({city})"


def _is_namesake(outlet: Outlet, scope: str, city: str) -> bool:
    """Many towns have a paper called Yeni Gün, and none may be blamed for another."""
    is_elsewhere = city and outlet.city and outlet_key(city) != outlet_key(outlet.city)
    return bool(is_elsewhere) and (scope or outlet.scope) == Scope.LOCAL


def _fill_in(outlet: Outlet, scope: str, city: str) -> None:
    """What is known of an outlet stays, as an admin may have set it."""
    for field, value in (("scope", scope), ("city", city)):
        if value and not getattr(outlet, field):
            setattr(outlet, field, value)
            outlet.save(update_fields=[field])
