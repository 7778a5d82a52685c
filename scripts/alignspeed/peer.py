"""Prints the CPU seconds of one call of pm4py, without reading the files: peer.py METHOD NET LOG."""

import sys
import time
from collections.abc import Callable
from importlib import import_module


def prepare(method: str, net_file: str, log_file: str) -> Callable[[], object]:
    """Returns the call that a method names, as align-times.tsv spells it."""
    pm4py = import_module("pm4py")
    net = pm4py.read_pnml(net_file, auto_guess_final_marking=True)
    log = pm4py.read_xes(log_file, return_legacy_log_object=True)
    quiet = {"show_progress_bar": False}
    if method == "token replay":
        replay = import_module("pm4py.algo.conformance.tokenreplay.algorithm")
        return lambda: replay.apply(log, *net, parameters=quiet)
    if method == "process tree":
        search = import_module("pm4py.algo.conformance.alignments.process_tree.variants.search_graph_pt")
        tree = pm4py.convert_to_process_tree(*net)
        return lambda: search.apply(log, tree, parameters=quiet)
    alignments = import_module("pm4py.algo.conformance.alignments.petri_net.algorithm")
    variant = alignments.Variants["VERSION_" + method.upper()]
    return lambda: alignments.apply(log, *net, variant=variant, parameters=quiet)


if __name__ == "__main__":
    call = prepare(*sys.argv[1:])
    start = time.process_time()
    call()
    print(time.process_time() - start)
