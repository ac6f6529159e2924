"""Exaggerating the shape of a face as an artist would, after Liang, Chen, Xu and Shum (2002).

The default method is in `traits/`. The others, in `methods.py`, predict how the artist would move a face.

For those, a face's traits are its difference from the mean face, without pose or expression (face/shape_model.py). A
movement is that of 100 key points. It is foreshortened to the head's pose and added to the face as photographed, so the
expression stays. Each pair is averaged with its mirror image, so nothing lopsided is learned. An artist's file holds
only its pairs, and the models are fitted when it is first used.
"""
