"""`python -m slidegroup`."""

from slidegroup.cli.main import main

if __name__ == "__main__":
    main()
