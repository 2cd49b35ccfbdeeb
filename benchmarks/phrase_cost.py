"""What a list of phrases costs on the chip, by its length and the decoder.

usage: python benchmarks/phrase_cost.py MODEL
"""

import itertools
import sys

from ossicle import Settings, demo, open_device, recognise
from ossicle.keywords import DECODERS, compile_keywords

ACTIONS = "open close start stop find check clean lock warm show dim brighten empty fill move"
THINGS = "window garage kitchen heater music camera bedroom shower garden engine"
PHRASES = [f"{a} the {b}" for a, b in itertools.product(ACTIONS.split(), THINGS.split())]

if __name__ == "__main__":
    print("phrases  RAM bytes", *DECODERS, "(million instructions a second, all included)")
    with open_device(Settings(model=sys.argv[1], keywords=tuple(PHRASES))) as device:
        for count in 1, 10, 50, 100, 150:
            compiled, costs = compile_keywords(PHRASES[:count], device.model), []
            for decoder in DECODERS:
                device.set_keywords(PHRASES[:count], decoder=decoder)
                costs.append(recognise(demo.SPEECH, device).cost.instructions_per_second or 0)
            size = len(compiled.table) + compiled.memory_bytes
            print(f"{count:7} {size:10}", *(f"{cost / 1e6:6.2f}" for cost in costs))
