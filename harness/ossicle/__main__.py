import sys

from ossicle.cli.main import main

sys.exit(main())
