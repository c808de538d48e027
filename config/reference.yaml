# Score the predictions in results/reference again, with no model. The other keys are those that made them.
extends: semeval.yaml
name: uncapped
predictions: {reference: results/reference/predictions}
rescore_only: true

models:
  en: [google-bert/bert-base-uncased]
  pt: [FacebookAI/xlm-roberta-base]
  gl: [FacebookAI/xlm-roberta-base]
compared_models: [FacebookAI/roberta-base, albert/albert-base-v2, answerdotai/ModernBERT-base]
generative_models: [google-t5/t5-small, google/flan-t5-small]
definers:
  en: [HuggingFaceTB/SmolLM2-1.7B-Instruct, HuggingFaceTB/SmolLM2-360M-Instruct]
  pt: [HuggingFaceTB/SmolLM3-3B]
  gl: [HuggingFaceTB/SmolLM3-3B]
encoders:
  en: finetune
  pt: finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gl: finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
rerank_seeds: [0]
caps:
  comparison: {}
  generators: {expressions: 130, pairs: 300} # which hold 100 expressions in train
  best: {expressions: 30}
model_jobs: {mem_mb: 10000}

# These are the tables whose cells are all there.
tables: [table1, table2, table3, table4, table6, table7, table8, table9, table10, table-claims, table-sentences,
  sweep-english, sweep-portuguese, sweep-sts, sweep-few-contexts, sweep-singular, sweep-multilingual, sweep-sts-few-contexts,
  sweep-sts-english, sweep-sts-multilingual, sweep-models, sweep-best-english, sweep-best-portuguese,
  sweep-best-chosen]
sweeps:
  english: {lang: en, only: [all, unseen], method: [head word, paper, best]}
  portuguese: {lang: pt, only: [all, unseen], method: [head word, paper, best]}
  few-contexts: {lang: en, min_to_cluster: [0, 64], min_to_rerank: [0, 8, 64]}
  singular: {lang: en, use_singular: [false, true]}
  multilingual: {lang: pt, split: dev, cap: none, model: [google-bert/bert-base-multilingual-cased, FacebookAI/xlm-roberta-base]}
  models: {lang: en, split: test, model: [google-bert/bert-base-uncased, FacebookAI/roberta-base, albert/albert-base-v2, answerdotai/ModernBERT-base]}
  sts: {lang: [en+pt+gl, en, pt, gl], split: test, method: [unchanged, deleted, paper, best]}
  sts-few-contexts: {lang: [en+pt+gl, en, pt, gl], split: test, clustering: none, rerank: none}
  sts-english: {lang: en, split: test, encoder: [finetune, sentence-transformers/all-mpnet-base-v2]}
  sts-multilingual:
    lang: [pt, gl]
    split: test
    model: [distilbert/distilbert-base-multilingual-cased, FacebookAI/xlm-roberta-base]
    encoder: [sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2]
  best-english: {lang: en, split: dev, cap: none, method: best, without: ["", kept-words], encoder: [finetune, sentence-transformers/all-mpnet-base-v2]}
  best-portuguese:
    lang: pt
    split: dev
    cap: none
    method: best
    without: ["", kept-words]
    encoder:
      - finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      - sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      - sentence-transformers/paraphrase-multilingual-mpnet-base-v2
  best-chosen: # the row of best-portuguese with the highest MWE
    lang: [pt, gl]
    split: test
    method: best
    without: kept-words
    encoder: sentence-transformers/paraphrase-multilingual-mpnet-base-v2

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
