"""The pictures and scores by which a curator judges a version."""

from synthesis import Analysis, SynthesisError, open_artist
from synthesis.training import explain_prototypes, explain_traits, leave_one_out, located, trial_scores
from toonsite.curation.methods import CARTOON
from toonsite.curation.models import Example, Kind, Task, Trial, Verdict, Version
from toonsite.curation.tasks.pictures import for_engine
from toonsite.curation.tasks.trials import attempts, save_trial
from toonsite.curation.tasks.versions import describe_starter
from toonsite.curation.version_cache import engine_name


def perform(task: Task) -> None:
    version = task.version
    if version is None:
        return
    task.report("Opening the version")
    for each in filter(None, (version, version.previous)):
        describe_starter(each)
    version.trials.exclude(of=Trial.Of.OWN_PHOTO).delete()
    held_out = version.collection.examples.filter(verdict=Verdict.HELD_OUT, photo__isnull=False)
    for example_id in task.counting("Drawing held-out example", list(held_out.values_list("id", flat=True)), 0.7):
        if example := held_out.filter(id=example_id).first():
            _try_example(version, example)
    if version.collection.kind == Kind.ARTIST:
        _explain_artist(task, version)


def _try_example(version: Version, example: Example) -> None:
    kind = version.collection.kind
    trial = Trial(version=version, of=Trial.Of.HELD_OUT, example=example, against=version.previous)
    try:
        pair = for_engine(example, with_detected=True)
        is_scored = not example.is_cartoon and version.method != CARTOON  # A cartoon need not lie on its photo.
        pair = located(pair) if is_scored else pair
        assert pair.photo is not None
        photo = Analysis.of_face(pair.photo, pair.photo_face) if pair.photo_face else Analysis(pair.photo)
        pictures = attempts(trial, photo)
        for name, judged in {"ours": version, "previous": trial.against}.items():
            if is_scored and judged and name in pictures:
                trial.findings[name] = trial_scores(pictures[name], pair, kind, engine_name(judged))
    except SynthesisError as error:
        pictures, trial.findings = {}, {"problem": str(error)}
    save_trial(trial, pictures)


def _explain_artist(task: Task, version: Version) -> None:
    artist = open_artist(engine_name(version))
    task.report("Drawing the prototypes", 0.7)
    for explanation in explain_prototypes(artist):
        findings = {"words": explanation.words, "names": list(explanation.names)}
        save_trial(Trial(version=version, of=Trial.Of.PROTOTYPE, findings=findings), {"ours": explanation.picture})
    task.report("Leaving each example out in turn", 0.85)
    scores = {method: [round(float(each), 2) for each in score] for method, score in leave_one_out(artist).items()}
    traits = [habit._asdict() for habit in explain_traits(artist)]
    Version.objects.filter(id=version.id).update(scores={**scores, "traits": traits})
