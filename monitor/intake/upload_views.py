"""Where admins send files, read what became of them, and take an import back."""

from collections.abc import Iterator

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from annotation.wording import explained
from crawler.models import Article
from ml.messages import UserError
from monitor.exports import tables
from monitor.intake import undoing, uploads
from monitor.intake.models import Entry, Upload
from monitor.intake.upload_forms import ColumnsForm, UploadForm

may_import = permission_required("crawler.change_source", raise_exception=True)

_WITH_A_REASON = "problems"


@may_import
def upload_list(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        columns = uploads.ASK_FIRST if form.cleaned_data["ask_first"] else None
        started = uploads.start(form.cleaned_data["file"], request.user.pk, columns=columns)
        return redirect("upload", started.id)
    waiting = Entry.objects.filter(upload=OuterRef("pk"), outcome=Entry.Outcome.WAITING)
    newest = Upload.objects.select_related("job", "by").annotate(waits=Exists(waiting)).reverse()
    page = Paginator(newest, 20).get_page(request.GET.get("page"))
    return render(request, "intake/uploads.html", {"form": form, "page": page})


@may_import
def report(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(Upload, id=upload_id)
    question = upload.questions.first() if upload.state == Upload.State.DONE else None
    form = None
    if question and question.preview:
        is_answer = request.POST.get("layout") == question.preview["layout"]
        form = ColumnsForm(question.preview, request.POST if is_answer else None)
        if is_answer and _answered(request, upload, form):
            return redirect("upload", upload.id)
    problems = _entries(upload, _WITH_A_REASON).exists()
    shown = request.GET.get("show") or (_WITH_A_REASON if problems else "all")
    page = Paginator(_entries(upload, shown), 50).get_page(request.GET.get("page"))
    articles = Article.objects.only("title").in_bulk([entry.article_id for entry in page])
    return render(
        request,
        "intake/upload.html",
        {
            "upload": upload,
            "question": question,
            "form": form,
            "problems": problems,
            "shown": shown,
            "page": page,
            "rows": [(entry, articles.get(entry.article_id)) for entry in page],
        },
    )


@may_import
def download(request: HttpRequest, upload_id: int) -> HttpResponseBase:
    upload = get_object_or_404(Upload, id=upload_id)
    header = [
        *(gettext("File"), gettext("Sheet"), gettext("Page"), gettext("Row")),
        *(gettext("Outcome"), gettext("Reason"), gettext("Article number")),
    ]
    language = translation.get_language()

    def rows() -> Iterator[list[object]]:
        entries = _entries(upload, request.GET.get("show", "")).defer("labels", "preview")
        with translation.override(language):
            for entry in entries.iterator():
                place = [entry.file, entry.sheet, entry.page, entry.line]
                yield [*place, entry.get_outcome_display(), entry.reason, entry.article_id]

    suffix = "xlsx" if request.GET.get("format") == "xlsx" else "csv"
    return tables.download(f"{gettext('Import')} {upload.id}", header, rows(), suffix)


@may_import
@require_POST
def resume(request: HttpRequest, upload_id: int) -> HttpResponse:
    uploads.resume(get_object_or_404(Upload, id=upload_id), request.user.pk)
    return redirect("upload", upload_id)


@may_import
def undo(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(Upload, id=upload_id)
    if request.method == "POST":
        try:
            undoing.undo(upload, request.user.pk)
        except UserError as error:
            messages.error(request, explained(error))
    if request.method == "POST" or upload.state in Upload.WITHDRAWN:
        return redirect("upload", upload.id)
    obstacles = undoing.obstacles(upload).values_list("article", flat=True).order_by().distinct()
    ids = list(obstacles[:10])
    context = {"upload": upload, "worked_on": Article.objects.filter(id__in=ids).only("title")}
    return render(request, "intake/upload_undo.html", context)


def _answered(request: HttpRequest, upload: Upload, form: ColumnsForm) -> bool:
    layout = form.preview["layout"]
    try:
        if "leave_out" in request.POST:
            uploads.leave_out(upload, layout)
        elif form.is_valid():
            uploads.choose_columns(upload, layout, form.choice, request.user.pk)
        else:
            return False
    except UserError as error:
        messages.error(request, explained(error))
    return True


def _entries(upload: Upload, shown: str) -> QuerySet[Entry]:
    if shown == _WITH_A_REASON:
        return upload.entries.exclude(template="")
    if shown == Entry.Outcome.ADDED:
        return upload.entries.filter(outcome__in=Entry.NEW)
    return (
        upload.entries.filter(outcome=shown)
        if shown in Entry.Outcome.values
        else upload.entries.all()
    )
