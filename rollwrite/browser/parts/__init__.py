"""The requests of each part of the page. `interface.MODULES` lists them."""
