from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


@pytest.mark.smoke
def test_the_committed_document_is_the_one_that_the_code_gives(api):
    committed = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
    assert committed == api.get("/openapi.json"), "Run `make openapi`."
