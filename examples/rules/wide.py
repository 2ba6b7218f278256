"""The walker covers `size` x `size` cells, and its position is the top left one."""


def step(near, terrain, size=2):
    if all(near(drow, dcol) is not None for drow in range(size) for dcol in range(size)):
        return None, terrain
