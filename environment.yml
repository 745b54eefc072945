# conda supplies Python. pip then installs this folder with the libraries that pyproject.toml
# lists, so there is only one list to keep.
name: antsim
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # the newest that works on every platform, including Intel Macs
  - pip
  - pip:
      - --editable .[dev]
