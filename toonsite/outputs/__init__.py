"""The files that people take away, for the site, the command line and Python alike. Nothing here needs Django."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
