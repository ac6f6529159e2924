from django.db.models.signals import post_delete

from toonsite.photos.storing import discard_files_of
from toonsite.studio.models.analysis import SavedAnalysis
from toonsite.studio.models.correction import Correction
from toonsite.studio.models.drawing import Drawing
from toonsite.studio.models.pack import Pack
from toonsite.studio.models.rendition import Rendition, RenditionKind

__all__ = ["Correction", "Drawing", "Pack", "Rendition", "RenditionKind", "SavedAnalysis"]

for model in (Drawing, Pack, Rendition, SavedAnalysis):
    post_delete.connect(discard_files_of, sender=model)
