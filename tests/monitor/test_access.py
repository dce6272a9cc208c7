import re

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from monitor.accounts.links import setup_path
from monitor.accounts.models import User
from monitor.api.root import schema
from monitor.api.tokens import issue

pytestmark = pytest.mark.usefixtures("archive")

PASSWORD = "mavi kapı yedi basamak"
OPEN = {"login", "logout", "setup", "choose_password", "set_language"}
VOLUNTEER = {"home", "account", "desk", "undo", "scan"}
VOLUNTEER |= {"guideline", "guideline_version"}
VOLUNTEER |= {"practice", "begin_practice", "attempt", "practice_answer"}
VOLUNTEER |= {"desk_sync", "recall_skipped", "history", "own_vote", "preferences"}
ANALYST = {"review_list", "review", "agreement", "dashboard", "articles", "article"}
ANALYST |= {"edit_guideline", "restore_guideline", "agreement_cell"}
ANALYST |= {"manage_practice", "practice_set", "practice_case"}
ANALYST |= {"bring_back"}
ANALYST |= {"today", "decide_flagged", "alerts", "alert", "act_on_alerts"}
ANALYST |= {"reports", "new_report", "report", "edit_report", "report_examples"}
ANALYST |= {"download_report", "report_changes", "act_on_report"}
ANALYST |= {"saved_searches", "save_search", "forget_search", "send_to_queue"}
ANALYST |= {"groups_dashboard", "press_dashboard", "stories_dashboard", "dashboard_panel"}
ANALYST |= {"group_dashboard", "outlet_dashboard"}
ANALYST |= {"export", "api_tokens", "revoke_token", "api_reference"}
ANALYST |= {"quarantine", "quarantined"}
ANALYST |= {"source_health", "source_history", "paste_address"}

API_VOLUNTEER = {"me"}
API_ANALYST = {"articles", "article", "search", "export", "score", "scores"}
API_ANALYST |= {"totals", "breakdown", "grid", "series", "stories"}
API_ANALYST |= {"groups", "categories", "outlets"}
API_ADMIN = {"import_records", "import_files", "import_state", "import_report"}


def guarded_pages():
    for name, ([(_, parameters)], *_) in get_resolver().reverse_dict.items():
        if isinstance(name, str) and name not in OPEN:
            yield (
                name,
                reverse(name, args=["groups" if p == "part_name" else 9999 for p in parameters]),
            )


def test_every_page_needs_a_login():
    pages = dict(guarded_pages())
    assert len(pages) > 25
    for address in pages.values():
        assert Client().get(address).url.startswith("/login/")
        assert Client().post(address).url.startswith("/login/")


@pytest.mark.parametrize("role", ["volunteer", "analyst", "admin"])
def test_each_role_reaches_its_own_pages_and_no_others(person, role):
    client, pages = person("someone", role), dict(guarded_pages())
    own = {"volunteer": VOLUNTEER, "analyst": VOLUNTEER | ANALYST, "admin": set(pages)}[role]
    for send in (client.get, client.post):
        assert {name for name, address in pages.items() if send(address).status_code != 403} == own


def api_statuses(client):
    return {
        operation["operationId"]: client.generic(method, re.sub("{.*?}", "9", path)).status_code
        for path, methods in schema()["paths"].items()
        for method, operation in methods.items()
    }


def test_every_route_of_the_api_needs_a_token(admin):
    refused = dict.fromkeys(API_VOLUNTEER | API_ANALYST | API_ADMIN, 401)
    assert api_statuses(Client()) == api_statuses(admin) == refused


@pytest.mark.parametrize(("role", "tiers"), [("volunteer", 1), ("analyst", 2), ("admin", 3)])
def test_a_token_reaches_the_routes_of_its_role_and_no_others(person, role, tiers):
    token = issue(person("someone", role).user, "tests")
    statuses = api_statuses(Client(headers={"Authorization": f"Bearer {token}"}))
    own = set().union(*[API_VOLUNTEER, API_ANALYST, API_ADMIN][:tiers])
    assert {name for name, status in statuses.items() if status != 403} == own
    assert set(statuses.values()) <= {200, 403, 404, 422}


def test_the_first_admin_needs_the_printed_link_and_it_works_once():
    form = {"username": "yonetici", "password1": PASSWORD, "password2": PASSWORD}
    assert "There is no admin yet" in Client().get("/login/").text
    assert Client().post("/setup/guess/", form).status_code == 404
    assert Client().post(setup_path(), form).url == "/sources/"
    assert Client().post(setup_path(), {**form, "username": "ikinci"}).url == "/login/"
    assert [(user.username, user.role) for user in User.objects.all()] == [("yonetici", "admin")]


def test_a_new_person_chooses_their_password_by_a_link_that_works_once(admin):
    form = {"username": "yeni", "role": "analyst", "is_active": "on"}
    link = admin.post("/people/new/", form, follow=True).context["link"]
    assert not Client().login(username="yeni", password="")
    newcomer = Client()
    choice = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    page = newcomer.post(newcomer.get(link).url, choice, follow=True)
    assert page.request["PATH_INFO"] == "/today/"
    assert "was used already" in Client().get(link, follow=True).text


def test_someone_who_is_deactivated_is_out_at_once(admin, volunteer):
    admin.post(f"/people/{volunteer.user.id}/", {"username": "first", "role": "volunteer"})
    assert volunteer.get("/desk/").url.startswith("/login/")


def test_admins_cannot_lock_themselves_out(admin):
    admin.post(f"/people/{admin.user.id}/", {"username": "admin", "role": "volunteer"})
    assert admin.get("/people/").status_code == 200


def test_pages_run_no_script_but_our_own_files(admin):
    response = admin.get("/models/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert all(src.startswith("/static/") for src in re.findall(r'src="([^"]*)"', response.text))
