# The bundled sample, with small models. Every other config is laid over this one; see docs/workflow.md.
name: sample
data: sample
languages: [en, pt, gl]

# The first of a language's models makes every table; the others add rows to Tables 3 and 6.
models:
  en: [distilbert/distilbert-base-uncased]
  pt: [distilbert/distilbert-base-multilingual-cased]
  gl: [distilbert/distilbert-base-multilingual-cased]
generative_models: [google-t5/t5-small]
definers: [HuggingFaceTB/SmolLM2-135M-Instruct]
fewshot: {model: HuggingFaceTB/SmolLM2-135M-Instruct, max_tokens: 512}
encoders:
  en: sentence-transformers/all-MiniLM-L6-v2
  pt: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gl: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

engine: fast
collection: {max_sentences: 8}

# An ablation is one more value in one of these lists.
clustering: [none, kmeans-2, kmeans-3, kmeans-4, xmeans, dbscan]
rerank: [none, random, attention]
curve_sentences: [2, 8]

asmr:
  languages: [1.1/EN, 1.2/PT]
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
