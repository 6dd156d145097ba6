from xml.etree import ElementTree

import cpsolver


def test_a_picture_shows_every_tile_and_the_play():
    play = cpsolver.score(cpsolver.position(after="8G [CH]E", rules="spanish"), "8G ..[ll]O")
    texts = list(ElementTree.fromstring(cpsolver.draw(play)).itertext())
    assert "CH" in texts
    assert any(text.upper() == "LL" for text in texts)
    assert any(play.notation in text for text in texts)
    assert play._repr_svg_() == cpsolver.draw(play)
