site_name: slidegroup
strict: true
theme:
  name: readthedocs
  highlightjs: false
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
extra_css: [site.css]
hooks: [scripts/site_hooks.py]
markdown_extensions: [pymdownx.superfences]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [scripts/site_hooks.py]
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_if_no_docstring: true
nav:
  - Home: README.md
  - tutorial.md
  - Meeting the puzzles: [graphs.md, m13.md, slide-and-swap.md, glossary.md]
  - Puzzles: [formats.md, goals.md, generators.md, twisty.md]
  - Solving and playing: [solving.md, hardest.md, large.md, hand.md, sequences.md, play.md, review.md]
  - Studying: [groups.md, depth.md, symmetry.md, papers.md, print.md, scale.md]
  - Python: [library.md, services.md, arrays.md, reference.md]
  - The project: [limits.md, performance.md, architecture.md, CONTRIBUTING.md, CHANGELOG.md]
