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
generative_models: [google-t5/t5-small]
epsilon: {roberta-base: 0.5, albert-base-v2: 0.5, ModernBERT-base: 0.6, t5-small: 0.4, xlm-roberta-base: 0.3} # see `tune`
best: {en: {model: FacebookAI/roberta-base, epsilon: 0.4}} # the library's defaults
definers:
  en: [HuggingFaceTB/SmolLM2-1.7B-Instruct, HuggingFaceTB/SmolLM2-360M-Instruct]
  pt: [HuggingFaceTB/SmolLM3-3B]
  gl: [HuggingFaceTB/SmolLM3-3B]
encoders:
  en: finetune
  pt: finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gl: finetune sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
build: {precision: bfloat16} # but table-exact and sweep-contexts were made wholly in float32
caps:
  comparison: {}
  generators: {expressions: 130, pairs: 300} # which hold 100 expressions in train
  best: {expressions: 30}
  covered: {expressions: 12, min_sentences: 64, min_pairs: 10}
model_jobs: {mem_mb: 10000}

# These are the tables whose cells are all there.
tables: [table1, table2, table3, table4, table6, table7, table8, table9, table10, table-claims, table-coverage,
  table-exact, table-sentences, sweep-methods, sweep-galician, sweep-parts, sweep-contexts, sweep-few-contexts,
  sweep-seeds, sweep-seeds-sts, sweep-sts, sweep-multilingual, sweep-encoder, comparison-parts, comparison-sts,
  tuning/table-epsilon]
sweeps:
  methods: {lang: [en, pt], only: [all, unseen], method: [head word, paper, best]}
  galician: {lang: gl, method: [head word, paper, best]}
  parts: {lang: [en, pt, gl], method: best, without: ['', ranking, definitions]}
  contexts: {lang: en, split: dev+eval, clustering: none, rerank: none, drop_nested: [false, true], drop_literal: [false, true]}
  seeds: {lang: [en, pt, gl], method: [paper, best], seed: [0, 1, 2]}
  seeds-sts: {lang: en+pt+gl, split: test, top: 3, method: [paper, best], seed: [0, 1, 2]}
  sts: {lang: [en+pt+gl, en, pt, gl], split: test, top: 3, method: [unchanged, deleted, paper, best]}
  few-contexts: {lang: en, min_to_cluster: [0, 64], min_to_rerank: [0, 64]}
  multilingual: {lang: pt, split: dev, cap: none, model: [google-bert/bert-base-multilingual-cased, FacebookAI/xlm-roberta-base]}
  encoder: {lang: en, split: test, encoder: [finetune, sentence-transformers/all-mpnet-base-v2]}
comparisons:
  parts: {lang: [en, pt, gl], method: best, versus: {without: [ranking, definitions]}}
  sts: {lang: en+pt+gl, split: test, top: 3, method: best, versus: {method: [paper, deleted]}}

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
