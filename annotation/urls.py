from django.urls import path

from annotation.views import agreement, desk, review

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("desk/undo/<int:vote_id>/", desk.undo, name="undo"),
    path("articles/<int:article_id>/scan/", desk.scan, name="scan"),
    path("review/", review.review_list, name="review_list"),
    path("review/<int:article_id>/", review.review, name="review"),
    path("agreement/", agreement.agreement_page, name="agreement"),
]
