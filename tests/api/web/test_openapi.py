import pytest
import yaml

from tests.support.paths import ROOT


@pytest.mark.smoke
def test_the_committed_document_is_the_one_that_the_code_gives(api):
    committed = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
    assert committed == api.get("/openapi.json"), "Run `make openapi`."


def test_a_paths_operations_come_in_the_same_order_on_every_run(api):
    for methods in api.get("/openapi.json")["paths"].values():
        assert list(methods) == sorted(methods)
