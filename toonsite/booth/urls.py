from django.urls import URLPattern, URLResolver, include, path

from toonsite.booth.views import events, pictures, screen, wall

one_event = [
    path("", events.set_up, name="event"),
    path("edit/", events.edit, name="edit"),
    path("end/", events.end, name="end"),
    path("sample", events.sample, name="sample"),
    path("sign/", events.sign, name="sign"),
    path("code", events.join_code, name="join-code"),
    path("open", events.open_booth, name="open"),
    path("open-wall", events.open_wall, name="open-wall"),
    path("renew-code", events.renew_key, {"field": "join_key"}, name="renew-code"),
    path("renew-wall", events.renew_key, {"field": "wall_key"}, name="renew-wall"),
    path("devices/<uuid:device_id>/revoke", events.revoke, name="revoke"),
    path("pictures/<uuid:picture_id>", events.preview, name="preview"),
    path("pictures/<uuid:picture_id>/remove", events.remove, name="remove"),
    path("download", events.download, name="download"),
]
hosts: list[URLPattern | URLResolver] = [
    path("", events.my_events, name="list"),
    path("new/", events.new, name="new"),
    path("<uuid:event_id>/", include(one_event)),
]

any_station = [
    path("logo", screen.logo, name="logo"),
    path("visits/<uuid:token>/photo", screen.begin, name="begin"),
    path("visits/<uuid:token>/progress", screen.progress, name="progress"),
    path("visits/<uuid:token>/looks/<uuid:look_id>/preview", screen.look, {"part": "preview"}, name="preview"),
    path("visits/<uuid:token>/looks/<uuid:look_id>/card", screen.look, {"part": "card"}, name="card"),
    path("visits/<uuid:token>/choose", screen.choose, name="choose"),
    path("visits/<uuid:token>/end", screen.end, name="end"),
]
booths = [
    path("", screen.booth, name="page"),
    path("pulse", screen.pulse, name="pulse"),
    path("code", screen.join_code, name="join-code"),
    path("visits/<uuid:token>/code", screen.code, name="code"),
    *any_station,
]
phones = [path("", screen.phone, name="page"), *any_station]

one_picture = [
    path("", pictures.page, name="page"),
    *(path(part, pictures.file, {"part": part}, name=part) for part in ("card", "drawing", "preview")),
    path("wall", pictures.set_wall, name="wall"),
    path("delete", pictures.delete, name="delete"),
]
walls = [
    path("", wall.page, name="page"),
    path("pictures", wall.pictures, name="pictures"),
    path("pictures/<uuid:picture_id>", wall.drawing, name="drawing"),
    path("logo", wall.logo, name="logo"),
    path("code", wall.join_code, name="join-code"),
]

# The short ones make coarser QR codes, and `toonsite.core.logs` keeps their keys out of the log.
urlpatterns = [
    path("booth/", include((hosts, "booth"))),
    path("booth/screen/", include((booths, "screen"))),
    path("j/<slug:join_key>/", include((phones, "phone"))),
    path("p/<slug:key>/", include((one_picture, "picture"))),
    path("w/<slug:wall_key>/", include((walls, "wall"))),
]
