from django.urls import path

from monitor.search import listing, saving

urlpatterns = [
    path("articles/", listing.articles, name="articles"),
    path("articles/send/", saving.send_to_queue, name="send_to_queue"),
    path("searches/", saving.saved_searches, name="saved_searches"),
    path("searches/new/", saving.save_search, name="save_search"),
    path("searches/<int:search_id>/delete/", saving.forget_search, name="forget_search"),
]
