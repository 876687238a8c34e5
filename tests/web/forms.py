"""What a browser would send from a page's form."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select, self.textarea, self.option = {}, None, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, is_tick = given.get("name"), given.get("type") in ("radio", "checkbox")
        if tag == "input" and name and ("checked" in given or not is_tick):
            self.values[name] = given.get("value", "on" if is_tick else "")
        elif tag == "select":
            self.select = name
        elif tag == "textarea":
            self.textarea = name
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given.get("value")
            self.option = None if "value" in given else self.select

    def handle_data(self, data):
        if name := self.textarea or self.option:
            self.values[name] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = self.option = None


def fields_in(response):
    parser = _Fields()
    parser.feed(response.text.partition('<form id="builder"')[2].partition("</form>")[0])
    return parser.values
