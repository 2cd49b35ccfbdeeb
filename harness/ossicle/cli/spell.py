"""ossicle spell: show what the firmware will listen for."""

import argparse

from ossicle.cli.options import add_keyword_options, settings_from
from ossicle.keywords import compile_keywords, spell
from ossicle.keywords.accents import heard_as
from ossicle.keywords.thresholds import NO_CAP, Calibration
from ossicle.model import load_model
from ossicle.report.words import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="the same as --keyword")
    add_keyword_options(parser)


def run(args: argparse.Namespace) -> int:
    args.keyword = [*args.texts, *args.keyword]
    settings = settings_from(args)
    model = load_model(settings.model)
    compiled = compile_keywords(settings.keywords, model, settings.sensitivity)
    spellings = list(map(spell, settings.keywords))
    for spelling, heard in zip(spellings, heard_as(spellings), strict=True):
        rule = Calibration.of(model.notes).rule(spelling, model.words)
        sensitivity = settings.sensitivity if spelling.sensitivity is None else spelling.sensitivity
        pause = "; needs a pause around it" if rule.word_cap == NO_CAP else ""
        pause += f", and talk before it costs {rule.talk_cost:.1f}" if rule.talk_cost else ""
        allowed = f"may cost {2 * sensitivity * rule.allowance:.1f} nats"
        print(f"{printable(spelling.name)}: {allowed}{pause}")
        for word, choices in zip(spelling.words, heard, strict=True):
            sounds = " / ".join(" ".join(choice) for choice in choices)
            print(f"  {printable(word.text)} [{sounds}] ({word.source})")
    print(f"{len(compiled.table) + compiled.memory_bytes} bytes of RAM")
    return 0
