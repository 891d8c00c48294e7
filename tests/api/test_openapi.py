import pytest
import yaml

from tests.support.paths import ROOT


@pytest.mark.smoke
def test_the_committed_document_is_the_one_that_the_code_gives(api):
    committed = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
    assert committed == api.get("/openapi.json"), "Run `make openapi`."
