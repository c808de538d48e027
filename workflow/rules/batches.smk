# Loading a model takes longer than most cells do, so the cells that share one share a job: a batch.
# It holds only the cells that the targets need and that are not done. It leaves a part for each, so a
# killed batch resumes, and a new cell disturbs no finished one.

BATCH = "{lang}/{model}/{method}/{batch}-{shard}-of-{shards}"


def group_of(cell):
    """The wildcards that a batch's cells share."""
    group = {key: cell.wildcards[key] for key in ("lang", "model", "method")}
    if cell.rule == "similarity":  # an encoder serves every system of its language, and is not sharded
        return group | {
            "model": "{model}-{digest}".format(**cell.encoder.wildcards),
            "method": "sts",
            "shards": 1,
        }
    return group | {"shards": CONFIG.model_jobs.shards}


def per_shard(cell, name):
    """The files of each shard that stand beside the batch's own."""
    pattern, group = f"{WORK}/{cell.rule}/{BATCH}", group_of(cell)
    return expand(pattern, **group, batch=name, shard=range(1, group["shards"] + 1))


def is_kept(cell):
    return design.pins["kept"].get(cell.kept)


def parts_of(cell):
    return [cell.kept] if is_kept(cell) else [f"{path}.json" for path in per_shard(cell, cell.digest)]


@cache
def is_done(cell):
    is_joined = os.path.exists(answers_of([cell])[0])
    return is_kept(cell) or (not workflow.dag_settings.forceall and (is_joined or has_parts(cell)))


def has_parts(cell):
    return all(map(os.path.exists, parts_of(cell)))


def parts_or_batch(wildcards):
    cell = record(wildcards)
    if is_done(cell) and has_parts(cell):
        return [*map(source, parts_of(cell))]
    waiting = [each for each in wanted_work() if not is_done(each)]
    members = [each for each in waiting if (each.rule, group_of(each)) == (cell.rule, group_of(cell))]
    members = members if cell in members else [cell]
    name = digest([(each.digest, each.condition) for each in members])
    if not (listing := WORK / "batches" / f"{name}.json").exists():  # a cluster's node reads it
        write_json(listing, [each.condition for each in members])
    return [f"{path}.done" for path in per_shard(cell, name)]


def batch(wildcards):
    make = design.similarities if wildcards.method == "sts" else design.cell
    return [make(**condition) for condition in read_json(WORK / "batches" / f"{wildcards.batch}.json")]


def batch_parts(wildcards):
    return [parts_of(cell)[int(wildcards.shard) - 1] for cell in batch(wildcards)]


def batch_shard(wildcards):
    return int(wildcards.shard) - 1, int(wildcards.shards)
