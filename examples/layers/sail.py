"""A boat cannot point within 40 degrees of the wind, and loses `tack` in crossing it."""

import math

MOVES = 16


def step(state, east, north, length, u, v, tack=2):
    along, across = u * east + v * north, u * north - v * east
    off_the_wind = math.degrees(math.atan2(abs(across), -along))
    if off_the_wind >= 40:
        side = "port" if across < 0 else "starboard"
        speed = math.hypot(u, v) * min(0.6, off_the_wind / 150)
        return side, length / speed + (0 if state in (None, side) else tack)
