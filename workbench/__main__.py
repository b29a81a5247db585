from workbench.cli import main

main(prog_name="qg-workbench")
