"""Names for the arrays that the solver works with."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]  # bounds are floats so that they can be infinite
