"""Learning a cartoonist's hand from plain pictures.

A network says roughly what is where in each drawing (parsing.py). The drawing is brought to one size and a few flat
colours (flattening.py), whose patches make those labels exact (labelling.py). Its head is measured (outline.py), its
parts are cut out (cutting.py) and described (describing.py), and all that is its reading (reading.py). learning.py
makes a kit and pens of the readings.
"""
