"""Chromatin loops and domains (TADs) in Hi-C maps.

    loops = giloop.loops("map.mcool", genome="hg38.fa")
    domains = giloop.domains("map.mcool")

Coordinates are in bp, 0-based and half-open. Further keyword arguments are the library's options, which
`option_names` and `option_help` describe. The C function giloop_matrix_open is `Matrix.open` here, and so on.
"""

from . import _api
from ._api import *  # noqa: F403
from ._c import Epoch
from ._inputs import as_domains, as_features, as_labels, as_loops, as_matrix, as_signal, as_table
from ._reports import Error, InputWarning
from ._short import Context, domains, fine_tune, loops

__version__ = _api.version()
__all__ = ["Context", "Epoch", "Error", "InputWarning", "domains", "fine_tune", "loops"]
__all__ += ["as_domains", "as_features", "as_labels", "as_loops", "as_matrix", "as_signal", "as_table"]
__all__ += _api.__all__
