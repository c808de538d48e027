# The run behind results/reference. It starts from the predictions kept there, and adds those that it makes.
extends: semeval.yaml
kept: results/reference/predictions
# The misspellings in 78 English train pairs that the paper's authors correct before matching.
corrections:
  acadamic: academic
  analgesicss: analgesics
  disapointment: disappointment
  guiltys: guilty
  hiearchical: hierarchical
  industrys: industries
  levelss: levels
  showss: shows
  storys: stories
  trashs: trash
  unrealistics: unrealistic
