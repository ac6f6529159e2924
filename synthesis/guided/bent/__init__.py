"""Large patches of a freehand artist's examples, bent to fit the sitter.

Small patches give a medium's grain, but their mean holds no long stroke and no whole eye. These do: the parts of a
face, which are bent by its landmarks (Chen and others 2004); strips of strokes, which are laid along the flow of hair
and cloth; and lengths of line, which are laid along the draft's (Lu and others 2013). The paper's four weights choose
each, but only the best is drawn.
"""
