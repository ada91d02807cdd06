"""An author's text as HTML, with the plots in it drawn."""

from collections import Counter
from collections.abc import Callable
from hashlib import sha256

from markupsafe import Markup

from grader.exercise.plots import scatter_of
from grader.exercise.study_models import plotted_model
from grader.exercise.texts import Texts, texts_of
from grader.exercise.version import Version
from grader.prose.markdown import to_html
from grader.prose.maths import mathml
from grader.prose.pictures import MEDIA_TYPES, Picture
from grader.prose.plot_markers import PlotCall
from grader.render.charts import Chart, Layer, chart_svg
from grader.render.plots import axes_around
from grader.render.study_charts import STUDY_CHARTS
from grader.render.typesetter import Typesetter


def version_html(
    version: Version,
    markdown: str,
    setter: Typesetter,
    *,
    inline: bool = False,
    maths: Callable[[str, bool], str] = mathml,
    picture: Callable[[Picture], str] | None = None,
) -> Markup:
    """`picture` gives an address to each of the author's pictures, and to each plot as a file."""

    def plot(call: PlotCall) -> str:
        return placed(_chart(call, texts_of(version, setter.catalogue)), setter, picture)

    folder, address = version.exercise.path.parent, picture or Picture.data_address
    return Markup(to_html(markdown, folder, inline=inline, maths=maths, picture=address, plot=plot))


def placed(
    chart: Chart, setter: Typesetter, picture: Callable[[Picture], str] | None = None
) -> Markup:
    svg, address = chart_svg(chart, setter), None
    if picture:
        content = svg.strip().encode()
        name = f"plot-{sha256(content).hexdigest()[:16]}.svg"
        address = picture(Picture(name, MEDIA_TYPES[".svg"], content))
    return setter.render(
        "plots/placed.html", svg=svg, address=address, description=chart.description
    )


def _chart(call: PlotCall, texts: Texts) -> Chart:
    if call.kind in STUDY_CHARTS:
        model = plotted_model(texts.models, call.kind, call.arguments)
        return STUDY_CHARTS[call.kind](model, texts, call.tells)
    scatter = scatter_of(texts.version, call.arguments)
    rows = Counter(scatter.points)
    dots = Layer("dots", "data", list(rows), counts=list(rows.values()))
    titles = texts.axis_title(scatter.across), texts.axis_title(scatter.up)
    return Chart([dots], *axes_around(scatter.points), *titles, texts.plot_description(call))
