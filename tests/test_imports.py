"""The source reads from the bottom up. `lint-imports` orders the packages, and this the files."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("merels", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # Imports inside functions and for type checkers count too. A `CycleError` names the circle.
    assert len(list(TopologicalSorter(imports).static_order())) > 100
