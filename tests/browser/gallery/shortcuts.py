"""Ways through the table's own scripts, which spare a tour the taps."""

_MODULE = """(name) => import(document.querySelector(`link[rel=modulepreload][href*="/${name}."]`).href)"""


def give(screen, command, /, **fields):
    send = f"""async (command) => {{
      const {{ send }} = await ({_MODULE})("socket");
      return new Promise((answered) => send(command, answered));
    }}"""
    refusal = screen.page.evaluate(send, {"command": command, **fields})
    assert refusal is None, f"{command}: {refusal}"


def open_dialog(screen, address):
    screen.page.evaluate(f'async (address) => (await ({_MODULE})("dialog")).openDialog(address)', address)
