"""`python -m antsim` is the `antsim` command."""

from antsim.cli import app

if __name__ == "__main__":
    app(prog_name="antsim")
