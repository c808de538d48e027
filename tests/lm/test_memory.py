from types import SimpleNamespace

import pytest

from unidiom.lm import memory

GB = 10**9
V1, V2 = "cgroup cgroup rw,memory", "cgroup2 cgroup2 rw"


@pytest.mark.parametrize(
    ("groups", "root", "system", "files", "expected"),
    [
        pytest.param(
            "0::/slurm/job_7/step_batch/task_0",
            "/",
            V2,
            {
                "slurm/memory.max": 200 * GB,
                "slurm/job_7/memory.max": 32 * GB,
                "slurm/job_7/step_batch/task_0/memory.max": "max",
                "slurm/job_8/memory.max": 1 * GB,
            },
            32_000,
            id="sbatch-v2",
        ),
        pytest.param(
            "5:cpu:/other\n4:memory:/slurm/uid_0/job_7/step_batch\n0::/",
            "/",
            V1,
            {
                "memory.limit_in_bytes": 2**63 - 4096,
                "slurm/uid_0/job_7/memory.limit_in_bytes": 32 * GB,
                "other/memory.limit_in_bytes": 1 * GB,
            },
            32_000,
            id="sbatch-v1",
        ),
        pytest.param("0::/", "/", V2, {"memory.max": 4 * GB}, 4_000, id="docker-v2"),
        pytest.param(
            "4:memory:/docker/abc",
            "/docker/abc",
            V1,
            {"memory.limit_in_bytes": 4 * GB},
            4_000,
            id="docker-v1",
        ),
        pytest.param("0::/user", "/", V2, {"user/memory.max": "max"}, 256_000, id="no-limit"),
        pytest.param("0::/user", "/", V2, {"user/memory.max": 512 * GB}, 256_000, id="above-the-machine"),
        pytest.param("", "/", V2, {}, 256_000, id="no-cgroups"),
    ],
)
def test_memory_is_the_least_limit_above_the_process(
    tmp_path, monkeypatch, groups, root, system, files, expected
):
    (tmp_path / "cgroup").write_text(groups)
    (tmp_path / "mountinfo").write_text(
        f"22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n40 36 0:36 {root} {tmp_path}/fs rw - {system}\n"
    )
    for name, limit in files.items():
        (path := tmp_path / "fs" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{limit}\n")
    monkeypatch.setattr(memory, "_PROCESS", tmp_path)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(total=256 * GB))
    assert memory.memory_mb() == expected
