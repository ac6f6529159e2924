"""Trains the face parser.

Run it in a copy of the project's environment:

    pip install torch==2.13.0 onnx huggingface_hub safetensors
    python -m scripts.train_parser DATA_FOLDER

DATA_FOLDER holds the folders that photos.py lists, and their hair masks under hair-masks/. The script fetches the
encoder (the first five stages of timm/mobilenetv2_100.ra_in1k) from the model hub, trains on 314 photos for 12,000
steps, and overwrites parser.tflite. The shipped weights took those steps as 9,000 and then 3,000 at half the rate, so a
new run gives similar weights, not the same ones. NOTICE.md has the credits. scripts.train_appearance
reads the encoder's features, so run it afterwards.

The labels come from these sources. labels.toml and outlines.toml are model-labelled.

- Hair: the given masks, which MediaPipe's hair segmenter made, except those that labels.toml lists as wrong.
- Skin: GrabCut from the middle of the face (skin.py). Where labels.toml lists it as wrong, only the face counts.
- Beard: a kind for each photo in labels.toml, turned into a mask by landmarks and colour (beards.py).
- Cover: program-drawn props (props.py), and real hats, collars and sunglasses moved between photos (borrowed.py). Hands
  and surgical masks are only ever program-drawn.
- Hard photos: polygons in outlines.toml, which replace all of the above.
"""
