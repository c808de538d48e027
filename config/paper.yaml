# The paper's own models and settings. It needs GPUs; docs/workflow.md estimates the cost.
name: paper
data: public

# Name your OSCAR, CC-100 or FineWeb shards: files, folders, globs or addresses.
# corpus:
#   en: [/data/oscar/en/*.jsonl.zst]
#   pt: [/data/oscar/pt/*.jsonl.zst]
#   gl: [/data/cc-100/gl.txt.xz]

models:
  en: [google-bert/bert-base-uncased, google-bert/bert-large-uncased-whole-word-masking]
  pt: [neuralmind/bert-base-portuguese-cased, neuralmind/bert-large-portuguese-cased]
  gl: [dvilares/bertinho-gl-base-cased]
# The hub's SpanBERT has no LM head. docs/paraphrasing.md says how to fill this folder; until then its row is "not run".
compared_models: [./models/spanbert-large-cased, albert/albert-large-v2]
definers: [HuggingFaceTB/SmolLM2-360M-Instruct, HuggingFaceTB/SmolLM2-1.7B-Instruct]
generative_models: [google/t5-v1_1-base, google/t5-v1_1-large]
# GPT-3 is retired. To ask a hosted model, add `endpoint: https://...` and name that model.
fewshot: {model: HuggingFaceTB/SmolLM2-1.7B-Instruct, max_tokens: 2048}
encoders: {en: finetune, pt: finetune, gl: finetune}
finetune_epochs: 4

engine: exact
collection: {unit: line, max_sentences: 300}
epsilon:
  bert-base-uncased: 0.4
  bert-large-uncased-whole-word-masking: 0.5
  spanbert-large-cased: 0.3
  albert-large-v2: 0.3
  t5-v1_1-base: 0.4
  t5-v1_1-large: 0.4
  bert-base-portuguese-cased: 0.3
  bert-large-portuguese-cased: 0.3
  bertinho-gl-base-cased: 0.3
curve_sentences: [1, 4, 16, 64, 300]

model_jobs: {shards: 8, mem_mb: 16000, minutes: 240}

# Unpack PARSEME 1.3 (hdl.handle.net/11372/LRT-5124) and name its folder; until then its rows are "not run".
# parseme: /data/parseme-1.3
asmr:
  languages: [1.3/AR, 1.3/BG, 1.3/CS, 1.3/DE, 1.3/EL, 1.3/EN, 1.3/ES, 1.3/EU, 1.3/FA, 1.3/FR, 1.3/GA,
              1.3/HE, 1.3/HI, 1.3/HR, 1.3/HU, 1.3/IT, 1.3/LT, 1.3/MT, 1.3/PL, 1.3/PT, 1.3/RO, 1.3/SL,
              1.3/SR, 1.3/SV, 1.3/TR, 1.3/ZH]
  encoder: sentence-transformers/paraphrase-xlm-r-multilingual-v1
