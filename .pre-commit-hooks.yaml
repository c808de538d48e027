- id: unidiom
  name: unidiom
  description: List the idioms of documents, each with a plain wording.
  entry: unidiom check
  language: python
  files: (?i)\.(md|markdown|mdown|mkd|myst|mdx|qmd|rmd|rst|rest|txt|text)$
  require_serial: true  # one process, so that the model loads once
