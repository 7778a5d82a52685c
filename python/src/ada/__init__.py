"""Check data Petri nets and judge event logs with the ada model checker.

Each function runs the program ada, which must be on the PATH or named by ADA_PROGRAM. A model is a path or pm4py's
(net, initial, final). A log is a path or a pandas data frame.
"""

from ._check import Result, Results, check, check_all
from ._logs import monitor, replay
from ._map import Map
from ._models import Model, to_pnml
from ._program import AdaError, CannotRunError, InputError, Note, ProgramNotFoundError
from ._repair import Repairs, repair
from ._tables import Rows

__all__ = [
    "AdaError",
    "CannotRunError",
    "InputError",
    "Map",
    "Model",
    "Note",
    "ProgramNotFoundError",
    "Repairs",
    "Result",
    "Results",
    "Rows",
    "check",
    "check_all",
    "monitor",
    "repair",
    "replay",
    "to_pnml",
]
