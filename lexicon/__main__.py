"""`python -m lexicon`, which is also how torchrun starts the command."""

from lexicon.cli import main

if __name__ == "__main__":
    main(prog_name="lexicon")
