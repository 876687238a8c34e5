class ScriptedDice:
    """Gives the listed faces in order, and fails a test that rolls more, or a face that the die lacks."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def __call__(self, sides):
        assert self.faces, f"an unscripted d{sides} was rolled"
        face = self.faces.pop(0)
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
