"""Keeping the crawler out of the network that the server stands in."""

from collections.abc import Sequence
from ipaddress import ip_address

from django.conf import settings
from scrapy.resolver import CachingThreadedResolver
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError

refused_hosts: set[str] = set()
"""Twisted reports every resolver failure alike, so the refusals are noted here."""


def may_fetch(host: str, address: str) -> bool:
    ip = ip_address(address)
    return (ip.is_global and not ip.is_multicast) or host.lower() in settings.MERCEK_CRAWL_HOSTS


class PublicResolver(CachingThreadedResolver):
    """Judges the very address that is then connected to, so redirects and rebinding are covered."""

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:  # noqa: N802
        def check(address: str) -> str:
            if not may_fetch(name, address):
                refused_hosts.add(name)
                raise DNSLookupError(name)
            return address

        return super().getHostByName(name, timeout).addCallback(check)
