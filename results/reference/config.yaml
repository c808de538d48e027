name: semeval
data: public
mirror: null
corpus: {}
collection:
  unit: sentence
  field: null
  encoding: null
  keep_all: false
  min_words: 16
  max_words: 199
  max_word_length: 20
  pool: 2000
  seed: 0
  max_sentences: 16
  min_sentences: 5
  window: 3
languages:
- en
- pt
- gl
models:
  en:
  - google-bert/bert-base-uncased
  - distilbert/distilbert-base-uncased
  pt:
  - distilbert/distilbert-base-multilingual-cased
  gl:
  - distilbert/distilbert-base-multilingual-cased
compared_models: []
generative_models:
- google-t5/t5-small
definers:
- HuggingFaceTB/SmolLM2-360M-Instruct
fewshot:
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  endpoint: null
  key_variable: OPENAI_API_KEY
  timeout: 60.0
  max_tokens: 2048
encoders:
  en: finetune
  pt: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  gl: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
finetune_epochs: 1
engine: fast
epsilon: {}
clustering:
- none
- kmeans-2
- kmeans-3
- kmeans-4
- xmeans
- dbscan
rerank:
- none
- random
- attention
rerank_seeds:
- 0
- 1
- 2
curve_sentences:
- 1
- 4
- 16
- 64
tune_epsilon:
- 0.1
- 0.2
- 0.3
- 0.4
- 0.5
- 0.6
tables: null
caps:
  headline:
    expressions: null
    pairs: null
  ablation:
    expressions: 12
    pairs: null
  comparison:
    expressions: 20
    pairs: 200
  curve:
    expressions: null
    pairs: null
  best:
    expressions: 30
    pairs: null
asmr:
  languages:
  - 1.2/GA
  - 1.1/EN
  - 1.1/FA
  - 1.1/HR
  - 1.1/ES
  - 1.1/TR
  - 1.2/DE
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
parseme: null
model_jobs:
  shards: 1
  threads: 4
  mem_mb: 4000
  minutes: 120
