# A language and a benchmark of your own, by config alone: snakemake --cores 8 sweep_tables --configfile config/spanish.yaml
name: spanish
languages: [es]
models: {es: [google-bert/bert-base-multilingual-cased]}
# corpus: {es: [es/*.txt]}    # left out, it is the sample's corpus/es

benchmarks:
  modismos: {lang: es, gold: sample/modismos.csv}
sweeps:
  budget: {lang: [es], max_sentences: [1, 3, 6], rerank: [none, attention]}
tables: [benchmark-modismos, sweep-budget]
