from workbench.checks import contrasts, names, style
from workbench.checks.findings import Rule, Severity


def test_the_checks_that_an_export_passes_over_have_no_rule_that_should_stop_it():
    for module in (style, contrasts, names):
        severities = {value.severity for value in vars(module).values() if isinstance(value, Rule)}
        assert severities and Severity.ERROR not in severities, module.__name__
