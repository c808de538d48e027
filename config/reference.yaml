# The uncapped run behind results/reference. It starts from the predictions kept there, and adds those that it makes.
extends: semeval.yaml
name: uncapped
kept: results/reference/predictions

models:
  en: [google-bert/bert-base-uncased]
  pt: [FacebookAI/xlm-roberta-base]
  gl: [FacebookAI/xlm-roberta-base]
definers:
  en: [HuggingFaceTB/SmolLM2-1.7B-Instruct, HuggingFaceTB/SmolLM2-360M-Instruct]
  pt: [HuggingFaceTB/SmolLM3-3B]
  gl: [HuggingFaceTB/SmolLM3-3B]
model_jobs: {shards: 2, mem_mb: 10000}

# Each row costs a quarter of a CPU hour or more. These are the ones that are kept; add others to extend the run.
languages: [en]
clustering: [none, dbscan]
rerank: [none, attention]
tables: [table4, table6, table8, sweep-english, sweep-portuguese, sweep-few-contexts, sweep-singular, sweep-multilingual]
sweeps:
  english: {lang: en, only: [all, unseen], method: [head word, paper, best]}
  portuguese: {lang: pt, only: [all, unseen], method: [head word, best]}
  few-contexts: {lang: en, min_to_cluster: [0, 64], min_to_rerank: [0, 8, 64]}
  singular: {lang: en, use_singular: [false, true]}
  multilingual: {lang: pt, split: dev, cap: none, model: [google-bert/bert-base-multilingual-cased, FacebookAI/xlm-roberta-base]}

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
