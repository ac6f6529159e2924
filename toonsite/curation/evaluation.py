"""A version's trials and scores, arranged for its page."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

from toonsite.curation.models import Example, Trial, UsedExample, Version

SCORES = {
    "structure": "Whether lights and darks fall where the artist put them. 1 is the same.",
    "colour": "How near the colours are to the artist's. 1 is the same.",
    "strokes": "Whether marks are as fine and as strong as the artist's. 1 is the same.",
    "direction": "Whether the features move the way that the artist moved them. 1 is the same way, 0 unrelated.",
    "size": "How far they move. 1 is as far as the artist moved them.",
}
EXAGGERATIONS = {
    "blend": "Blended prototypes, which the variants use",
    "prototype": "One prototype, as in the paper",
    "neighbours": "The nearest examples",
    "scaling": "Scaling away from the average face",
    "average": "The artist's average change",
}
MOST_SUPPORTERS = 6


@dataclass
class Evaluation:
    version: Version

    @cached_property
    def used_examples(self) -> list[tuple[UsedExample, Example | None]]:
        return self.version.used_and_current_examples()

    @cached_property
    def held_out(self) -> list[Trial]:
        return list(self.version.trials.filter(of=Trial.Of.HELD_OUT).select_related("example", "against"))

    def averages(self) -> list[dict[str, Any]]:
        """A row for each score. The two versions are compared only on the examples that both were scored on."""
        scored = [trial.findings for trial in self.held_out if trial.findings.get("ours")]
        both = [findings for findings in scored if findings.get("previous")]
        return [
            {
                "name": name,
                "meaning": SCORES[name],
                "ours": fmean(findings["ours"][name] for findings in both or scored),
                "previous": fmean(findings["previous"][name] for findings in both) if both else None,
            }
            for name in SCORES
            if scored and name in scored[0]["ours"]
        ]

    def unfair_to(self) -> list[Version]:
        """The versions that learned from an example that is now held out, and so are flattered by it."""
        examples = [trial.example for trial in self.held_out]
        against = self.held_out[0].against if self.held_out else None
        versions = filter(None, (self.version, against))
        return [each for each in versions if any(one in examples for _, one in each.used_and_current_examples())]

    def prototypes(self) -> list[dict[str, Any]]:
        examples = {used.name: example for used, example in self.used_examples}
        rows = []
        for trial in self.version.trials.filter(of=Trial.Of.PROTOTYPE):
            supporters = [(name, examples.get(name)) for name in trial.findings["names"]]
            rows.append({"trial": trial, "first": supporters[:MOST_SUPPORTERS], "rest": supporters[MOST_SUPPORTERS:]})
        return rows

    def traits(self) -> list[dict[str, Any]]:
        """None until a version is judged, or if an earlier release judged it."""
        return [
            habit
            | {"trait": habit["trait"].replace("-", " "), "company": ", ".join(habit["company"]).replace("-", " ")}
            for habit in self.version.scores.get("traits", [])
        ]

    def left_out_scores(self) -> list[tuple[str, list[float]]]:
        scores = self.version.scores
        return [(label, scores[method]) for method, label in EXAGGERATIONS.items() if method in scores]
