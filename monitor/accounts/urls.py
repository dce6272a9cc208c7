from django.contrib.auth.views import LogoutView
from django.urls import path

from monitor.accounts import entrance, inviting, people

urlpatterns = [
    path("login/", entrance.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<token>/", entrance.setup, name="setup"),
    path("password/<uidb64>/<token>/", entrance.ChoosePassword.as_view(), name="choose_password"),
    path("account/", entrance.Account.as_view(), name="account"),
    path("people/", people.people, name="people"),
    path("people/new/", people.person, name="new_person"),
    path("people/invite/", inviting.invite_list, name="invite"),
    path("people/links/", inviting.links, name="invitation_links"),
    path("people/<int:user_id>/", people.person, name="person"),
]
