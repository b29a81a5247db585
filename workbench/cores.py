"""How much of the machine's processors this process may use."""

import os

_OF_A_LAPTOP = 4  # cores


def cores(only_physical: bool = False) -> int:
    """The least of what its affinity, its container's quota and Slurm allow."""
    from joblib import cpu_count  # late, since it loads numpy

    allowed: int = cpu_count(only_physical_cores=only_physical)
    return min(allowed, count_in("SLURM_CPUS_PER_TASK") or allowed)


def fair_share() -> int:
    """Half of a server's cores are left to its other users. A laptop's, and those that Slurm has granted, are ours."""
    allowed = cores()
    return allowed if count_in("SLURM_CPUS_PER_TASK") else max(allowed // 2, min(allowed, _OF_A_LAPTOP))


def count_in(variable: str) -> int:
    """0 unless the environment variable holds a number."""
    value = os.environ.get(variable, "").strip()
    return int(value) if value.isdecimal() else 0
