import os
import subprocess
import sys
from pathlib import Path


def test_bash_completes_commands_and_choices():
    script = """eval "$(qg-workbench completion bash)" 2>/dev/null
    COMP_WORDS=(qg-workbench export --format s) COMP_CWORD=3; _qg_workbench_completion qg-workbench; echo $COMPREPLY"""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    assert subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path}, text=True) == "squad\n"
