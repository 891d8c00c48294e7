import re

from playwright.sync_api import expect

from tests.support.pages.browsers import PHONE, check_page, visitor


def test_every_operation_is_there_and_every_link_leads_somewhere(api):
    site = visitor(api)
    links = re.findall(r'href="(/api/\w+)#(\w+)"', site.get("/api").text)
    operations = [each for path in api.get("/openapi.json")["paths"].values() for each in path]
    assert len(links) == len(operations)
    for path in {path for path, _ in links}:
        page = site.get(path).text
        wanted = {*re.findall(r'href="#(\w+)"', page), *(id_ for to, id_ in links if to == path)}
        assert wanted <= set(re.findall(r' id="(\w+)"', page))


def test_the_reference_in_a_browser(browse):
    page = browse()
    page.goto("/api")
    page.get_by_role("link", name="POST /v1/players", exact=True).click()
    expect(page.locator("#NewPlayer")).to_contain_text("string (1 to 200 characters)")
    expect(page.locator("#list_players dd code").first).to_have_text("next")
    check_page(page, "reference")
    page.set_viewport_size(PHONE)
    page.goto("/api")
    check_page(page, "reference-index-phone")
