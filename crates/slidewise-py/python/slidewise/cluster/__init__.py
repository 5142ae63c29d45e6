"""Work that is too much for one machine, on a Dask cluster. It needs the `dask` extra."""

try:
    import distributed  # noqa: F401
except ImportError as missing:
    raise ImportError("slidewise.cluster needs Dask: pip install 'dask[distributed]'") from missing

from ._catalogue import catalogue
from ._job import ClusterError
from ._label import Labelled, label
from ._prove import prove

__all__ = ["ClusterError", "Labelled", "catalogue", "label", "prove"]
