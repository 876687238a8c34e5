"""The parts of the product that plug into the table. `settings.FEATURES` lists them."""
