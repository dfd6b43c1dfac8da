"""A client learns the presets from the catalogue, and only official ones are rated."""

from tests.server.harness import ok
from tests.server.test_visitors import play_rated


def test_of_the_presets_only_the_federations_is_rated(site):
    variants = ok(site.visitor().get("/api/v1/variants"))["variants"]
    rated = {
        preset["name"]: play_rated(site, variant["name"], rules=preset["rules"])[0]["rated"]
        for variant in variants
        for preset in variant["presets"]
    }
    assert len(rated) > 1
    assert [name for name in rated if rated[name]] == ["federation"]
