"""A real one-node SLURM on loopback, with two pretend GPUs. It needs root, slurm-wlm and munge."""

import os
import shutil
import socket
import stat
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from servers import free_port

_CONF = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.sock
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=3600
ReturnToService=2
GresTypes=gpu
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=20000 Gres=gpu:pretend:2
PartitionName=unused Nodes=ALL Default=YES State=DOWN
PartitionName=cpu Nodes=ALL State=UP
PartitionName=gpu Nodes=ALL State=UP
"""


class CannotStart(Exception):
    pass


def _configure(folder):
    folder.chmod(0o755)
    (folder / "spool").mkdir()
    for number in range(2):  # only a real device file makes SLURM set CUDA_VISIBLE_DEVICES
        os.mknod(folder / f"gpu{number}", stat.S_IFCHR | 0o666, os.stat(os.devnull).st_rdev)  # noqa: PTH116
    (folder / "gres.conf").write_text(f"Name=gpu Type=pretend File={folder}/gpu[0-1]\n")
    host = socket.gethostname().partition(".")[0]
    (conf := folder / "slurm.conf").write_text(
        _CONF.format(host=host, folder=folder, ports=[free_port(), free_port()])
    )
    # Snakemake's jobstep plugin drops SLURM_CONF before it calls srun.
    (folder / "srun").write_text(f'#!/bin/sh\nSLURM_CONF={conf} exec {shutil.which("srun")} "$@"\n')
    (folder / "srun").chmod(0o755)
    subprocess.run(["mungekey", "--create", f"--keyfile={folder}/munge.key"], check=True)
    return {"SLURM_CONF": str(conf), "PATH": f"{folder}:{os.environ['PATH']}"}


def _wait_for(condition, what):
    for _ in range(240):
        if condition():
            return
        time.sleep(0.25)
    raise CannotStart(f"{what} did not come up")


@contextmanager
def one_node_slurm():
    """Yields the environment variables that reach it."""
    if os.geteuid() != 0 or not all(map(shutil.which, ("slurmctld", "slurmd", "munged", "sbatch"))):
        raise CannotStart("SLURM needs root, and the packages slurm-wlm and munge")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        try:
            variables = _configure(folder)
        except PermissionError as error:
            raise CannotStart(f"SLURM's pretend GPUs cannot be made here: {error}") from error
        environment = {**os.environ, **variables}

        def start(*command):
            stack.callback(stack.enter_context(subprocess.Popen(command, env=environment)).terminate)

        def is_idle():
            return b"idle" in subprocess.run(["sinfo"], env=environment, capture_output=True).stdout

        files = {
            "key-file": "munge.key",
            "socket": "munge.sock",
            "pid-file": "munge.pid",
            "seed-file": "seed",
        }
        start("munged", "--foreground", *(f"--{option}={folder / name}" for option, name in files.items()))
        _wait_for((folder / "munge.sock").exists, "munge")
        start("slurmctld", "-D")
        start("slurmd", "-D")
        _wait_for(is_idle, "SLURM")
        yield variables
