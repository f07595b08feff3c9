"""Printing a simulation's histogram."""

from typing import Any

from rollwrite.core.model import Spec
from rollwrite.jobs.build import Printed, Printing, print_all
from rollwrite.page.press import Press
from rollwrite.page.shapes import Page
from rollwrite.simulation.plot import plot
from rollwrite.simulation.study import Study


def print_plot(study: Study[Any], spec: Spec, caption: str, output: str) -> Printed:
    def draw(press: Press) -> list[Page]:
        return [plot(study.tally, press, spec.title, caption, study.measure)]

    return print_all([(spec, draw)], output, Printing())
