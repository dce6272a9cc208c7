import re

from monitor.api.root import schema


def test_the_document_comes_with_a_token_or_a_login(api, analyst, client):
    document = api.get("/api/v1/openapi.json").json()
    assert document == analyst.get("/api/v1/openapi.json").json()
    assert client.get("/api/v1/openapi.json").status_code == 401
    named = set(re.findall(r"#/components/schemas/(\w+)", str(document)))
    assert named <= set(document["components"]["schemas"])


def test_the_page_shows_every_route_and_its_links_lead_somewhere(analyst):
    page = analyst.get("/api/").text
    assert all(f"<code>{path}</code>" in page for path in schema()["paths"])
    assert {*re.findall(r'href="#([^"]+)"', page)} <= {*re.findall(r' id="([^"]+)"', page)}
    assert not re.search(r'<script(?![^>]*src="/static/)|<style| style=|(src|href)="http', page)
