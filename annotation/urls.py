from django.urls import path

from annotation.views import agreement, categories, desk, guideline, practice, practice_sets, review

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("desk/undo/<int:vote_id>/", desk.undo, name="undo"),
    path("articles/<int:article_id>/scan/", desk.scan, name="scan"),
    path("review/", review.review_list, name="review_list"),
    path("review/<int:article_id>/", review.review, name="review"),
    path("agreement/", agreement.agreement_page, name="agreement"),
    path("guideline/", guideline.guideline, name="guideline"),
    path("guideline/edit/", guideline.edit, name="edit_guideline"),
    path("guideline/<int:number>/", guideline.guideline, name="guideline_version"),
    path("guideline/<int:number>/restore/", guideline.restore_version, name="restore_guideline"),
    path("guideline/categories/", categories.categories, name="categories"),
    path("guideline/categories/new/", categories.category, name="new_category"),
    path("guideline/categories/<int:category_id>/", categories.category, name="category"),
    path("practice/", practice.sets, name="practice"),
    path("practice/attempts/<int:attempt_id>/", practice.attempt_page, name="attempt"),
    path("practice/answers/<int:answer_id>/", practice.feedback, name="practice_answer"),
    path("practice/sets/", practice_sets.manage, name="manage_practice"),
    path("practice/sets/<int:set_id>/", practice_sets.practice_set, name="practice_set"),
    path("practice/sets/<int:set_id>/begin/", practice.begin, name="begin_practice"),
    path("practice/cases/<int:article_id>/", practice_sets.case, name="practice_case"),
]
