"""JUnit XML with one test for each limit, so that it fails exactly when the exit status does."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ossicle.budget.figures import figures
from ossicle.report import words
from ossicle.report.clues import clue
from ossicle.report.terminal import terminal_summary
from ossicle.report.words import printable
from ossicle.results import Results


def junit_xml(results: Results) -> bytes:
    totals = {
        "name": "ossicle",
        "tests": str(1 + len(results.budget or ())),
        "failures": str(len(words.broken(results))),
        "errors": "0",
        "time": f"{results.run.stream_seconds:.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, skipped="0", timestamp=results.provenance.created)
    properties = SubElement(suite, "properties")
    for name, value in figures(results).items():
        if value is not None:
            SubElement(properties, "property", name=printable(name), value=str(value))
    run = SubElement(suite, "testcase", classname="ossicle", name="run", time=totals["time"])
    SubElement(run, "system-out").text = terminal_summary(results)
    for limit in results.budget or ():
        name = printable(f"{limit.bound} {limit.name}")
        case = SubElement(suite, "testcase", classname="ossicle.budget", name=name, time="0")
        message = printable(words.describe(limit))
        if limit.passed:
            SubElement(case, "system-out").text = message
        else:
            failure = SubElement(case, "failure", message=message, type="budget")
            failure.text = f"{message}. {printable(clue(results, limit))}".strip()
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
