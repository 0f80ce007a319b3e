import sys

from sscigene.cli import main

sys.exit(main())
