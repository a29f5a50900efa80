def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()
