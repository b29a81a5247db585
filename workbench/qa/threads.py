"""How many threads each of a run's processes gets."""

from workbench.cores import cores, count_in
from workbench.corpus.run import Settings

_MOST_FOR_TESTING = 8  # decoding a few answers, a token at a time, is too little work to share among more


def threads_for(settings: Settings, processes_here: int) -> int:
    share = max(cores(only_physical=True) // processes_here, 1)
    wish = count_in("OMP_NUM_THREADS")
    is_a_launchers_default = bool(settings.launcher) and processes_here > 1 and wish == 1
    if wish and not is_a_launchers_default:
        return min(wish, share)
    return share if settings.epochs else min(share, _MOST_FOR_TESTING)
