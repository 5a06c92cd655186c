"""A figure laid out in points from its top left corner, so that it is drawn once and never measured."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D

from cryptobench.report.figures.lettering import Pen, shortened
from cryptobench.report.figures.scales import Scale
from cryptobench.report.palette import INK, MUTED, RULE
from cryptobench.text import printable

WIDTH_PT = 250.0
"""One column of a paper, and legible across a phone's screen."""
LINE_PT = 10.5
X_AXIS_PT = 28.0
"""The room under a panel for its ticks and label."""


class Canvas:
    def __init__(self, height_pt: float, pen: Pen, width_pt: float = WIDTH_PT) -> None:
        self.width_pt, self.height_pt = width_pt, height_pt
        self.figure = Figure(figsize=(width_pt / 72, height_pt / 72))
        self._pen = pen
        flip = Affine2D().scale(1 / width_pt, -1 / height_pt).translate(0, 1)
        self._points = flip + self.figure.transFigure

    def text(
        self,
        x_pt: float,
        baseline_pt: float,
        text: str,
        room_pt: float,
        align: str = "left",
        colour: str = INK,
        angle: float = 0,
    ) -> None:
        self.figure.text(
            x_pt,
            baseline_pt,
            shortened(self._pen.spell(printable(text)), room_pt),
            transform=self._points,
            horizontalalignment=align,
            fontproperties=self._pen.font,
            color=colour,
            rotation=angle,
            rotation_mode="anchor",
        )

    def tile(self, x_pt: float, y_pt: float, width_pt: float, height_pt: float, colour: str) -> None:
        self.figure.add_artist(
            Rectangle((x_pt, y_pt), width_pt, height_pt, facecolor=colour, transform=self._points)
        )

    def marker(self, x_pt: float, y_pt: float, marker: str, colour: str) -> None:
        self.figure.add_artist(Line2D([x_pt], [y_pt], marker=marker, color=colour, transform=self._points))

    def panel(
        self, left_pt: float, top_pt: float, width_pt: float, height_pt: float, x: Scale, y: Scale
    ) -> Axes:
        """Axes with a grid at the scales' ticks. Plain lines stand in for matplotlib's ticks, which are slow."""
        bottom = 1 - (top_pt + height_pt) / self.height_pt
        axes = self.figure.add_axes(
            (left_pt / self.width_pt, bottom, width_pt / self.width_pt, height_pt / self.height_pt)
        )
        axes.set_axis_off()
        if x.log:
            axes.set_xscale("log")
        if y.log:
            axes.set_yscale("log")
        axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
        if y.ticks:
            axes.hlines([value for value, _ in y.ticks], x.low, x.high, color=RULE, linewidth=0.5, zorder=0)
            axes.vlines([value for value, _ in x.ticks], y.low, y.high, color=RULE, linewidth=0.5, zorder=0)
        for value, label in y.ticks:
            self.text(left_pt - 3, top_pt + (1 - y.share(value)) * height_pt + 2.6, label, 60, "right", MUTED)
        return axes

    def x_axis(self, left_pt: float, top_pt: float, width_pt: float, x: Scale, label: str) -> None:
        self.tile(left_pt, top_pt, width_pt, 0.6, MUTED)
        for value, text in x.ticks:
            at_pt = left_pt + x.share(value) * width_pt
            self.tile(at_pt - 0.3, top_pt, 0.6, 3, MUTED)
            self.text(at_pt, top_pt + 11.5, text, 80, "center", MUTED)
        self.text(left_pt + width_pt / 2, top_pt + 23.5, label, width_pt, "center")
