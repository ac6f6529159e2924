"""What a hand holds, in that hand's space."""

import numpy as np

from synthesis.shapes.bodies.easel import Easel
from synthesis.shapes.bodies.paths import Move, area, lines
from synthesis.shapes.colours import WHITE

PAPER, SLEEVE, LID = np.array([95, 1, 6]), np.array([58, 42, 34]), np.array([30, 9, 11])
GOLD, OLD_GOLD, WOOD = np.array([83, 6, 72]), np.array([63, 18, 60]), np.array([33, 17, 18])
STAR = "28,-88! 31.8,-79! 41.5,-78.3! 34,-72! 36.5,-62.5! 28,-67.7! 19.5,-62.5! 22,-72! 14.5,-78.3! 24.2,-79!"
HANDLES = (
    "4,-96! -8,-100 -18,-93 -17,-77 -6,-63 12,-53! 10,-60! -3,-69 -11,-80 -11.5,-90 -6,-93 4,-89!",
    "52,-96! 64,-100 74,-93 73,-77 62,-63 44,-53! 46,-60! 59,-69 67,-80 67.5,-90 62,-93 52,-89!",
)


def draw_cup(easel: Easel, move: Move) -> None:
    for wisp in ("24,-48! 20,-56 25,-66 24,-77! 30,-66 25,-56", "34,-48! 32,-54 36,-61 36,-68! 40,-60 36,-54"):
        easel.part(area(wisp, move), WHITE, 1, weight=0.5)
    easel.part(area("9,-34! 45,-34! 40,22! 27,25 14,22!", move), PAPER, 8)
    easel.part(area("9.5,-23! 27,-20.5 44.5,-23! 42,7! 27,10 12,7!", move), SLEEVE, 8, weight=0.8)
    easel.part(area("12,-36! 13.5,-43! 27,-44.3 40.5,-43! 42,-36!", move), LID, 3, gloss=0.3)
    easel.part(area("6.5,-37.5! 27,-37 47.5,-37.5! 47.5,-32.5! 27,-30.5 6.5,-32.5!", move), LID, 2, lift=1, gloss=0.3)


def draw_trophy(easel: Easel, move: Move) -> None:
    for handle in HANDLES:
        easel.part(area(handle, move), GOLD, 2, gloss=0.8)
    easel.part(area("22,-44! 34,-44! 32.5,-20 33,14 43,26! 13,26! 23,14 23.5,-20", move), GOLD, 3, gloss=0.8)
    easel.part(area("18,-33 28,-37.5 38,-33 28,-28.5", move), GOLD, 2, gloss=0.8)
    easel.part(area("9,25! 47,25! 49,40! 7,40!", move), WOOD, 4)
    easel.paint(area("18,29.5! 38,29.5! 38,36! 18,36!", move), GOLD)
    bowl = area("-1,-103! 57,-103! 55,-78 46,-53 28,-41 10,-53 1,-78", move)
    easel.part(bowl, GOLD, 14, lines("1,-94 28,-92 55,-94", move), gloss=0.8)
    easel.paint(area(STAR, move), OLD_GOLD)
    easel.paint(area("5.5,-89! 7,-73 15,-55! 11.5,-73 11,-88.5!", move), WHITE, 0.8)
    easel.part(area("-3.5,-107! 28,-106 59.5,-107! 58.5,-100.5! 28,-98.5 -2.5,-100.5!", move), GOLD, 2, gloss=0.8)
