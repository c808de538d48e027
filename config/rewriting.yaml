# The targets `rewrite_tables` and `judges`. Add `--config mirror=DIR` to read the data from a folder.
name: rewriting
data: public
tables: [rewriting/judge, rewriting/magpie, rewriting/semeval, rewriting/pie]

rewriting:
  judges:
    en: {model: FacebookAI/roberta-base, layer: 6, uses_of_each: 20}
    pt: {model: FacebookAI/xlm-roberta-base, layer: 8, uses_of_each: 4}
  # Seeded samples of the test idioms' sentences; null takes them all.
  judged_uses: 5000
  magpie_uses: 2000
  pie_pairs: 800
  encoder: sentence-transformers/all-MiniLM-L6-v2
  prompted_models: [HuggingFaceTB/SmolLM2-1.7B-Instruct]
  prompted_pairs: 64
