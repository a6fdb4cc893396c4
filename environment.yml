# From this folder: conda env create, conda activate dimred, then dimred lab (or pytest).
name: dimred
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - numpy>=2.5
  - pip
  - pip:  # the rest, since conda-forge may lack builds for this Python
      - --editable .[test]
