import pytest
from lxml import etree

from workbench import WorkbenchError
from workbench.evaluation.charts import Chart, save, svg


def test_higher_values_stand_higher_and_text_stays_text():
    root = etree.fromstring(svg([Chart("<b>R&D</b>", "Round", ["1", "2", "3"], {"one": [0.2, None, 0.7]})]))
    first, last = (float(dot.get("cy")) for dot in root.iter("{*}circle"))
    assert last < first
    assert {"<b>R&D</b>", "0.8"} <= {text.text for text in root.iter("{*}text")}


@pytest.mark.parametrize("values", [[], [0, 0], [-3, 1200]])
def test_any_values_can_be_saved(tmp_path, values):
    charts = [Chart("Gain", "", list(map(str, values)), {"a": values, "b": values}, bars=True)] * 3
    save(tmp_path / "plot.svg", charts)
    assert len(etree.parse(tmp_path / "plot.svg").findall("{*}g")) == 3
    with pytest.raises(WorkbenchError, match="as SVG"):
        save(tmp_path / "plot.png", charts)
