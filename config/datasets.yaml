# Where the public data comes from. Every config is laid over this file; change an entry under `merge`.
# A file is read from <mirror>/<folder>/<path>, or else downloaded from <url>/<path>.
datasets:
  semeval:
    folder: semeval2022/SubTaskB
    url: https://raw.githubusercontent.com/H-TayyarMadabushi/SemEval_2022_Task2-idiomaticity/872625c8f9c5d656b7866ff063a2ab0238ac4c80/SubTaskB
    files:
      train: {path: TrainData/train_data.csv, sha256: 484463ceb7170451876922f2051e7b0d56614520b56886b9b3cd884823c303bb}
      dev: {path: EvaluationData/dev.csv, sha256: f7a36a4077e3c979b45d3be97732ebd591268ed15c6a7996c806e43ca4b6c4da}
      eval: {path: EvaluationData/eval.csv, sha256: 488827fb64815e3eaf6eed38357b4bc4b961644a2e4889b241f85e5a39dbf530}
      test: {path: TestData/test.csv, sha256: 4bc8379419f748f62a3e978b05b20a3bf344b6357781807935a3717151fe8d56}
      dev-gold: {path: EvaluationData/dev.gold.csv, sha256: 69c724ea45a82e0fd6dc76a18332be5a2fc6ee08af246470b7f2c6e59ddfd511}
  semeval-2a:
    folder: semeval2022/SubTaskA
    url: https://raw.githubusercontent.com/H-TayyarMadabushi/SemEval_2022_Task2-idiomaticity/872625c8f9c5d656b7866ff063a2ab0238ac4c80/SubTaskA
    files:
      train: {path: Data/train_zero_shot.csv, sha256: 4bfe249d769760fb4df417f293df28add40ae3c8bfc085e1d8d16284598875d1}
      dev: {path: Data/dev.csv, sha256: 360cac1db795515defc7402a1450ae813f96a546aebf7711c1aa910e35ddea8e}
      dev-gold: {path: Data/dev_gold.csv, sha256: 57415fc19408ab3cc24a65d43868f2b07fd5e6957070f641dee4af13babf38f9}
  # Any tar archive that holds magpie/inputs/. The source has only the repository's, with no fixed checksum.
  magpie:
    folder: magpie
    url: https://github.com/vernadankers/mt_idioms/archive
    files:
      magpie: {path: inputs.tar.xz, at_source: b7fb4ceec68e9b86726d8b2c8259290834eec6d6.tar.gz}
  pie:
    folder: pie
    url: https://raw.githubusercontent.com/zhjjn/MWE_PIE/6c985dc3e9d195e5164384773f6c16674822dd3a
    files:
      pie: {path: data_cleaned.csv, sha256: 64afeacc93953560fa166e9ee35b466ddd99dc20fd6c27a502ef52647d3e1343}
  stsb:
    folder: sts
    url: https://sbert.net/datasets
    files:
      train: {path: stsbenchmark.tsv.gz, sha256: aa3ae9b0060fdab8a7239df4bed7668086b4181e7cf6e921d086a70f9e42c17e}
  assin2:
    folder: sts
    url: https://raw.githubusercontent.com/ruanchaves/assin/f8ed74afb10dbc9e588e66c764ca66b002a50fc5/sources
    files:
      train: {path: assin2-train-only.xml, sha256: 0909e113e30f53a64ee7ef28b3287e78790ca06e45011caf07d38777877e367f}
      dev: {path: assin2-dev.xml, sha256: b6639e7fb562325fe847b249d96f14d7d4fab0d5fe5aa542c19089d0d0c9081c}
      test: {path: assin2-test.xml, sha256: 246fbaa0a5f8120b00baee4c9d64bf6f0c6669fbdbcb9fab5563114699f3890c}
  catchphrase:
    folder: catchphrase
    url: https://raw.githubusercontent.com/JulienBez/ASMR/9f4750ce8628af111adc49db0f4cbcec34846c18/data
    files:
      train: {path: snowclone_reference_data_train, sha256: ab0622abf990f8d718b74107c5a199cc3f83e10e5756e125fba1c30e325e9282}
      val: {path: snowclone_reference_data_val, sha256: 3ccdfd5fe8d349fa3d229bbd98f8de94d64fd39e839c343dae216a429e7a191a}
      test: {path: snowclone_reference_data_test, sha256: 8dbed0069971c5197b132c7f6642ce14e4e14470e200826088952184f03ac5a4}
  # Copies of single PARSEME files. Those without a checksum are known by their commit alone.
  parseme/1.1/EN:
    folder: parseme/1.1/EN
    url: https://raw.githubusercontent.com/rstodden/ATILF-LLF.v3/768c453fb0d28c3e237c1b22522a319c1b157c1f/sharedtask_11/EN
    files:
      train: {path: train.cupt, sha256: b4c4b02d925932e0c35a572054dae4bf4bd4c0e17a394619c61934efd5a6d250}
      test: {path: test.cupt, sha256: 56ce4709b1b8cebadf20dcf7f2abdeedc36928737cb28c626b45eaf46782eaf2}
  parseme/1.1/ES:
    folder: parseme/1.1/ES
    url: https://raw.githubusercontent.com/rstodden/ATILF-LLF.v3/768c453fb0d28c3e237c1b22522a319c1b157c1f/sharedtask_11/ES
    files:
      train: {path: train.cupt}
      dev: {path: dev.cupt, sha256: 4c98851f319eb89a345c2ea4fc38f7bd19f3a486731086adf3dbd0a3a210d2f3}
      test: {path: test.cupt, sha256: 1a01cfb697235acebe1afc8f25bcfaf28ab074b687f0172e1fc2d868a42bd575}
  parseme/1.1/FA:
    folder: parseme/1.1/FA
    url: https://raw.githubusercontent.com/rstodden/ATILF-LLF.v3/768c453fb0d28c3e237c1b22522a319c1b157c1f/sharedtask_11/FA
    files:
      train: {path: train.cupt, sha256: 1529814c7455f69c59995147a2ef1d007039041bca7f3e00daa7f325449bfec9}
      dev: {path: dev.cupt, sha256: 1fe17b58ec6fb14eeae6cb35db0e20f07c3b80a43eff9ca49d62e6853daf06c2}
      test: {path: test.cupt, sha256: c2f3ffb20d8290dcaf6856f29f5f14e6831d4aaec14f379d91a10710b167ba94}
  parseme/1.1/HR:
    folder: parseme/1.1/HR
    url: https://raw.githubusercontent.com/rstodden/ATILF-LLF.v3/768c453fb0d28c3e237c1b22522a319c1b157c1f/sharedtask_11/HR
    files:
      train: {path: train.cupt, sha256: 255a0924d28ba87402170b01bd7d8f98c07ed343f12d2a143b033042c866caf3}
      dev: {path: dev.cupt, sha256: 077c9b1593c6d04f3176736af8e9139cd6262589114671022f40d8dffd31b552}
      test: {path: test.cupt, sha256: 534e850965610305ab28b7004badbbe0f034e7546d6205b6e38f32c743bc3dce}
  parseme/1.1/TR:
    folder: parseme/1.1/TR
    url: https://raw.githubusercontent.com/rstodden/ATILF-LLF.v3/768c453fb0d28c3e237c1b22522a319c1b157c1f/sharedtask_11/TR
    files:
      train: {path: train.cupt}
      dev: {path: dev.cupt, sha256: 4d61316e3a002362307bc57d66b1ee8c8d60f998941610e5a7fc62f4f1fe9005}
      test: {path: test.cupt, sha256: 5fef698accf6e8d82c7cb3e21452f174d0253c188824519f2a476e376fb81bb1}
  parseme/1.2/DE:
    folder: parseme/1.2/DE
    url: https://raw.githubusercontent.com/Raghuraman-S123/MWE_Token_level_prediction/ed9769d/PARSEME/PARSEME1.2/data/1.2/DE
    files:
      train: {path: train.cupt}
      dev: {path: dev.cupt, sha256: 1f7703977e4c007d007ecf6152c7489c80865790277e146faf74cb33986b9f6b}
      test: {path: test.cupt, sha256: c891a47e5692859ebd7d27c5de04c03d0770616ee71df9e9b45d5a5db5a14db9}
  parseme/1.2/GA:
    folder: parseme/1.2/GA
    url: https://raw.githubusercontent.com/shivaat/MTLB-STRUCT/d7e3b56/data/1.2/GA
    files:
      train: {path: train.cupt, sha256: 62f4970513909a92c7d3bbcf5cbdc2a408606110f3a25da5dc44af60f0c23893}
      dev: {path: dev.cupt, sha256: 44e77e294b69c40285d1cfc71447cc9740cd1daeb93a8716b1a06a1233ca6217}
      test: {path: test.cupt, sha256: 06d8f061e0162253022988b130f76c6802c98013d1f4cf2ff9dde7bfd92a683e}

# SemEval's languages: their splits, and the data set behind their general STS pairs and their encoder.
semeval:
  en: {splits: [train, dev, eval, test], sts: stsb}
  pt: {splits: [train, dev, eval, test], sts: assin2}
  gl: {splits: [test], sts: assin2}

# One shard a language, for a config that names neither a corpus nor a mirror.
public_corpus:
  en: https://huggingface.co/datasets/HuggingFaceFW/fineweb/resolve/main/sample/10BT/000_00000.parquet
  pt: https://huggingface.co/datasets/HuggingFaceFW/fineweb-2/resolve/main/data/por_Latn/train/000_00000.parquet
  gl: https://data.statmt.org/cc-100/gl.txt.xz
