"""The running server against its own schema, with requests that Schemathesis makes up from fixed seeds."""

from collections import defaultdict

import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.waiting import PATIENCE, wait_for

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


def test_every_answer_is_as_the_schema_says(site, program, portrait_file):
    portrait = portrait_file.read_bytes()
    photo = program.post(f"{program.root}/photos", files={"photo": portrait}).json()
    drawing = program.post(f"{photo['url']}/drawings", json={"style": "flat", "size": 64}).json()
    pack = program.post(f"{photo['url']}/packs", json={"face": 9}).json()  # It fails, which is quick.
    wait_for(lambda: program.get(pack["url"]).json()["error"] and program.get(drawing["url"]).json()["file_url"])
    ids = {"photo_id": photo["id"], "drawing_id": drawing["id"], "pack_id": pack["id"]}
    schema = schemathesis.openapi.from_dict(program.get(f"{program.root}/openapi.json").json())
    operations = [each.ok() for each in schema.get_all_operations()]
    statuses = defaultdict(set)

    def check(operation, mode):
        @seed(1)
        @settings(
            max_examples=8, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=[*HealthCheck]
        )
        @given(operation.as_strategy(generation_mode=mode))
        def call(case):
            case.path_parameters = {name: ids[name] for name in case.path_parameters or ()}
            if case.query and "size" in case.query:
                case.query["size"] = "512"  # A poster would take many seconds.
            response = case.call(site.url, session=program, headers=dict(program.headers), timeout=PATIENCE)
            case.validate_response(response, checks=CHECKS)
            statuses[operation.label].add(response.status_code)
            if response.status_code == 202:
                program.delete(response.json()["url"])

        call()

    for operation in sorted(operations, key=lambda each: (each.method.lower() == "delete", "photo_id" in each.path)):
        check(operation, GenerationMode.POSITIVE)
        if operation.method.lower() == "post" or list(operation.query):
            check(operation, GenerationMode.NEGATIVE)
    assert len(statuses) == len(operations) > 20
    assert {200, 202, 204, 404, 422} <= set().union(*statuses.values())
