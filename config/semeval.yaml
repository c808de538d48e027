# The real benchmark with models that a laptop can run. Add `--config mirror=DIR` to read the data from a folder.
name: semeval
data: public

# corpus:
#   en: [~/corpora/en/*.jsonl.zst]

models:
  en: [google-bert/bert-base-uncased, distilbert/distilbert-base-uncased]
  pt: [distilbert/distilbert-base-multilingual-cased]
  gl: [distilbert/distilbert-base-multilingual-cased]
definers: [HuggingFaceTB/SmolLM2-360M-Instruct]
generative_models: [google-t5/t5-small]
fewshot: {model: HuggingFaceTB/SmolLM2-135M-Instruct, max_tokens: 2048}
encoders:
  en: finetune
  pt: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gl: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

collection: {max_sentences: 16}
curve_sentences: [1, 4, 16, 64]
caps:
  comparison: {expressions: 20, pairs: 200}
  best: {expressions: 30}

asmr:
  languages: [1.2/GA, 1.1/EN, 1.1/FA, 1.1/HR, 1.1/ES, 1.1/TR, 1.2/DE]
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
