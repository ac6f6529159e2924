"""The default caricature, which pushes the few traits that set a sitter apart.

measures     how much of each trait a measured sitter has; `face_measures` reads the landmarks
norms        how rare that is among people
manner       how far an artist pushes each trait, and which they push together
choosing     the traits that stand out, and how hard each is pushed, within what `kindness` allows
face_moves   what pushing does to the landmarks
outer_moves  what it does to hair, ears, glasses, whiskers and neck
plan         a sitter's pushes at a strength
fitting      the size of a head that has to stay in its photo
warps        all of it, as warps of the head
"""
