- id: unidiom
  name: unidiom
  description: List the idioms of Markdown and text files, each with a plain wording.
  entry: unidiom check
  language: python
  files: (?i)\.(md|markdown|mdown|mkd|qmd|rmd|txt|text)$
  require_serial: true  # one process, so that the model loads once
