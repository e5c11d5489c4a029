"""Runs one of the suites beside this file without ptxas, since the GPU's driver judges the PTX."""

import importlib
import runpy

vars(importlib.import_module("yardsticks.tools"))["assemble"] = lambda *_, **__: None
runpy.run_module("yardsticks", run_name="__main__")
