from collections.abc import Callable
from typing import Any

from django.http import HttpResponseBase
from django.urls import URLPattern, path

from toonsite.accounts.roles import curator_required
from toonsite.curation.models import Kind
from toonsite.curation.views import (
    example,
    files,
    grid,
    home,
    importing,
    managing,
    pairing,
    publishing,
    tasks,
    training,
    versions,
)

COLLECTION = "<int:collection_id>/"
EXAMPLE = "examples/<int:example_id>/"
VERSION = "versions/<uuid:version_id>/"
TASK = "tasks/<uuid:task_id>/"


def for_curators(route: str, view: Callable[..., HttpResponseBase], name: str, **fixed: Any) -> URLPattern:
    return path(route, curator_required(view), fixed, name)


app_name = "curation"
urlpatterns = [
    path("previews/<uuid:version_id>.jpg", files.preview, name="preview"),
    for_curators("", home.home, "home"),
    for_curators("log/", home.log, "whole-log"),
    *(for_curators(f"new-{kind}/", home.create, "create", kind=kind) for kind in Kind.values),
    for_curators(COLLECTION, grid.examples, "examples"),
    for_curators(f"{COLLECTION}review/", grid.review, "review"),
    for_curators(f"{COLLECTION}as-cartoons/", grid.read_as, "all-as-cartoon", is_cartoon=True),
    for_curators(f"{COLLECTION}as-realistic/", grid.read_as, "all-as-realistic", is_cartoon=False),
    for_curators(f"{COLLECTION}delete-examples/", grid.delete, "delete-examples"),
    for_curators(f"{COLLECTION}import/", importing.import_examples, "import"),
    for_curators(f"{COLLECTION}import-file/", importing.import_file, "import-file"),
    for_curators(f"{COLLECTION}unpaired/", pairing.unpaired, "unpaired"),
    for_curators(f"{COLLECTION}pair/", pairing.pair, "pair"),
    for_curators(f"{COLLECTION}pair-in-order/", pairing.pair_in_order, "pair-in-order"),
    for_curators(f"{COLLECTION}use-alone/", pairing.use_alone, "use-alone"),
    for_curators(f"{COLLECTION}train/", training.train, "train"),
    for_curators(f"{COLLECTION}versions/", versions.versions, "versions"),
    for_curators(f"{COLLECTION}roll-back/<int:number>/", publishing.roll_back, "roll-back"),
    for_curators(f"{COLLECTION}retire/", publishing.retire, "retire"),
    for_curators(f"{COLLECTION}move/", home.move, "move"),
    for_curators(f"{COLLECTION}log/", home.log, "log"),
    for_curators(f"{COLLECTION}manage/", managing.manage, "manage"),
    for_curators(f"{COLLECTION}rename/", managing.rename, "rename"),
    for_curators(f"{COLLECTION}copy/", managing.copy, "copy"),
    for_curators(f"{COLLECTION}delete/", managing.delete, "delete"),
    for_curators(f"{COLLECTION}export/<int:part>/", managing.export, "export-set"),
    for_curators(EXAMPLE, example.show, "example"),
    for_curators(f"{EXAMPLE}findings/", example.findings, "findings"),
    for_curators(f"{EXAMPLE}verdict/", example.verdict, "verdict"),
    for_curators(f"{EXAMPLE}landmarks/", example.landmarks, "landmarks"),
    for_curators(f"{EXAMPLE}notes/", example.notes, "notes"),
    for_curators(f"{EXAMPLE}as-cartoon/", example.read_as, "as-cartoon", is_cartoon=True),
    for_curators(f"{EXAMPLE}as-realistic/", example.read_as, "as-realistic", is_cartoon=False),
    for_curators(f"{EXAMPLE}credit/", example.credit, "credit"),
    for_curators(f"{EXAMPLE}unpair/", pairing.unpair, "unpair"),
    for_curators(f"{EXAMPLE}aligned/", files.checked, "aligned", field="aligned"),
    for_curators(f"{EXAMPLE}parts/", files.checked, "parts", field="parts"),
    for_curators(VERSION, versions.show, "version"),
    for_curators(f"{VERSION}sample/", files.sample, "sample"),
    for_curators(f"{VERSION}judge/", versions.judge_again, "judge"),
    for_curators(f"{VERSION}train-again/", training.train_again, "train-again"),
    for_curators(f"{VERSION}try/", versions.try_photo, "try"),
    for_curators(f"{VERSION}forget-photo/", versions.forget_photo, "forget-photo"),
    for_curators(f"{VERSION}publish/", publishing.publish, "publish"),
    for_curators(f"{VERSION}delete/", publishing.delete, "delete-version"),
    for_curators(f"{VERSION}export/", publishing.export, "export-version"),
    for_curators(TASK, tasks.show, "task"),
    for_curators(f"{TASK}progress/", tasks.progress, "progress"),
    for_curators(f"{TASK}stop/", tasks.stop, "stop"),
    for_curators(f"{TASK}repeat/", tasks.repeat, "repeat"),
    *(
        for_curators(f"pictures/<uuid:picture_id>/{field}/", files.picture, "picture", field=field)
        for field in ("file", "preview")
    ),
    *(
        for_curators(f"trials/<uuid:trial_id>/{field}/", files.trial, "trial", field=field)
        for field in ("photo", "ours", "previous")
    ),
]
