"""The strategy of the `outside` checkpoints: the first hidden cell."""


def play(position):
    return [divmod(int((position.cells < 0).argmax()), position.width)]
